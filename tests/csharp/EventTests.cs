using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Kinecue.Tests
{
    internal sealed class EventTests : Fixture
    {
        public void AnEventSaysWhatWhenAndWhence()
        {
            Playback steps = Hero.Play("steps");
            World.Update(3);
            Check.Items(
                new[] { "Emitted middle", "Emitted end", "TweenCompleted steps" },
                World.Events.Select(each => each.ToString()));
            WorldEvent middle = World.Events[0];
            Check.Equal((1.0, Hero, 7ul, steps), (middle.Time, middle.Target, middle.UserValue, middle.Playback));
            Check.True(middle.Machine.IsNull && middle.Effect.IsNull && middle.Instance.IsNull);
            Check.Items(new KeyValuePair<string, double>[] { new("a", 1), new("b", 2) }, middle.Numbers);
            Check.Equal((3.0, 0.0), (World.Events[1].Number("c"), World.Events[1].Number("a")));
            Check.Throws<ArgumentOutOfRangeException>(() => _ = middle.Numbers[2]);
        }

        public void MachinesAndEffectsSignTheirEvents()
        {
            Machine brain = Hero.StartMachine("enemy");
            Effect bolt = World.Spawn("bolt", new() { Position = new Vector3(1, 2, 3) });
            World.Update(2);
            Check.Equal(brain, EventsOf(World, WorldEventType.StateEntered).Single().Machine);
            WorldEvent impact = EventsOf(World, WorldEventType.Emitted).Single();
            Check.Equal((bolt, new Vector3(1, 3, 3)), (impact.Instance, impact.Position));
            WorldEvent ended = EventsOf(World, WorldEventType.EffectEnded).Single();
            Check.Equal((bolt, EventReason.Expired), (ended.Effect, ended.Reason));
        }

        public void WhatTheGameCausesWhileReadingIsPending()
        {
            Hero.Play("steps");
            World.Update(3);
            foreach (WorldEvent each in World.Events) each.Target.Play("slide").Stop();
            Check.Equal(3, World.GetPendingEvents().Count);
            Check.Equal(WorldEventType.TweenStopped, World.GetPendingEvents()[0].Type);
            Check.Equal("middle", World.Events[0].Name);
            World.Update(0);
            Check.Equal(("slide", 0), (World.Events[0].Name, World.GetPendingEvents().Count));
        }

        public void ABatchOutlastsItsWorld()
        {
            Hero.Play("steps");
            World.Update(3);
            double sum = 0;
            foreach (WorldEvent each in World.Events)
            {
                World.Dispose();
                sum += each.Number("b") + each.Number("c");
            }
            Check.Equal(5, sum);
        }

        public void ReadingInACallbackDoesNotHideTheNewBatch()
        {
            int seen = -1;
            World.SetGuard("sees", call => (seen = World.Events.Count) == 0);
            Hero.StartMachine("turret");
            World.Update(0.2);
            Check.Equal((0, 1), (seen, EventsOf(World, WorldEventType.Called).Length));
        }

        public static void MutedTypesAreNotReported()
        {
            using var world = new World(Game, new() { MutedEvents = { WorldEventType.Emitted } });
            IEnumerable<string> Play()
            {
                world.CreateTarget().Play("steps");
                world.Update(3);
                return world.Events.Select(each => each.Name);
            }
            Check.Items(new[] { "steps" }, Play());
            world.MuteEvents(WorldEventType.TweenCompleted, WorldEventType.Error);
            Check.Items(new[] { "middle", "end" }, Play());
        }
    }
}
