using System;
using System.Linq;

namespace Kinecue.Tests
{
    internal sealed class TweenTests : Fixture
    {
        public void PlayTakesItsOptions()
        {
            Target foe = World.CreateTarget();
            foe.Set("position.x", 6);
            Playback chase = Hero.Play("chase", new()
            {
                With = { { "goal", 2 } },
                Roles = { { "foe", foe } },
                Speed = 2,
                Delay = 0.5,
                Keep = true,
            });
            Check.Equal((Hero, foe, 1.5, 2.0), (chase.Target, chase.GetRole("foe"), chase.Duration, chase.Speed));
            Playback still = foe.MoveTo("opacity", 0, 1, null, new() { Speed = 0 });
            Check.True(still.Speed == 0 && still.IsAlive);
            World.Update(0.5);
            Check.Equal((4.0, 1.0), (HeroX, chase.Elapsed));
            World.Update(5);
            Check.True(chase.IsAlive && chase.IsPaused);
        }

        public void AListRoleTakesThousandsOfMembers()
        {
            Target[] cards = Enumerable.Range(0, 3000).Select(_ => World.CreateTarget()).ToArray();
            var options = new PlayOptions();
            foreach (Target card in cards) options.Roles.Add("cards", card);
            Hero.Play("deal", options);
            World.Update(0.5);
            Check.True(cards.All(card => card.Get<float>("opacity") == 0.5f));
        }

        public static void MovesNeedNoLibraryAndTakeTheirOptions()
        {
            using var world = new World();
            Target box = world.CreateTarget();
            box.Set("position", 1);
            world.SetTimeScale(0);
            Playback move = box.MoveTo(
                "position.x", 5, 1, "quad_in", new() { Unscaled = true, Speed = 2, Delay = 0.5, Keep = true });
            box.MoveBy("position.y", 5, 1, options: new() { Unscaled = true });
            box.MoveBy("position.z", 5, 1);
            world.Update(0.5);
            Check.Equal(new Value(2, 3.5, 1), box.Get("position"));
            world.Update(5);
            Check.True(move.IsAlive);
        }

        public void APlaybackIsPausedSoughtAndTurned()
        {
            Playback steps = Hero.Play("steps");
            Check.True(steps.Pause());
            World.Update(100);
            Check.True(steps.IsPaused && steps.Resume() && !steps.IsPaused && steps.Pause(1));
            World.Update(1.25);
            Check.Near(0.25, steps.Elapsed);
            Check.True(steps.Seek("middle") && HeroX == 1);
            Check.True(steps.Seek(1.5) && HeroX == 1.5);
            Check.True(steps.SetSpeed(2) && steps.Reverse() && steps.Speed == -2);
            Check.True(steps.SetSpeed(1) && steps.Restart() && steps.Elapsed == 0);
            Check.True(steps.SetKeep(true) && steps.Complete() && steps.IsAlive);
            Check.True(steps.Stop() && !steps.IsAlive);
        }

        public void FinishEndsAnEndlessTween()
        {
            Playback pulse = Hero.Play("pulse");
            Check.Equal(double.PositiveInfinity, pulse.Duration);
            Check.True(pulse.Finish() && pulse.IsAlive);
            World.Update(1);
            Check.Equal((false, 1.0), (pulse.IsAlive, HeroX));
        }

        public void CompleteEmitsUnlessItIsSilent()
        {
            int Emitted(Action<Playback> complete)
            {
                complete(Hero.Play("steps"));
                World.Update(0);
                return EventsOf(World, WorldEventType.Emitted).Length;
            }
            Check.Equal((2, 0), (Emitted(each => each.Complete()), Emitted(each => each.Complete(silent: true))));
            Selection all = World.SelectAll();
            Check.Equal((2, 0), (Emitted(_ => all.Complete()), Emitted(_ => all.Complete(silent: true))));
        }

        public void EachArgumentNarrowsASelection()
        {
            Hero.Play("slide", new() { Tags = { "ui", "menu" } });
            Hero.Play("steps");
            World.CreateTarget().Play("slide", new() { Tags = { "ui" } });
            Check.Equal(3, World.SelectAll().Count);
            Check.Equal((2, 1), (World.Select("slide").Count, World.Select(tag: "menu").Count));
            Check.Equal((2, 1), (World.Select(target: Hero).Count, World.Select("slide", "ui", Hero).Count));
            Check.Equal(0, World.Select().Count + World.Select("").Count);
            Check.Equal(0, World.Select(tag: "ui", target: default(Target)).Count);
        }

        public void ASelectionHasEveryControl()
        {
            Playback steps = Hero.Play("steps");
            Playback other = Hero.Play("pulse");
            Selection chosen = World.Select("steps");
            Check.True(chosen.Pause() == 1 && steps.IsPaused && !other.IsPaused);
            Check.True(chosen.Resume() == 1 && !steps.IsPaused);
            Check.True(chosen.Seek("middle") == 1 && steps.Elapsed == 1);
            Check.True(chosen.Seek(0.5) == 1 && steps.Elapsed == 0.5);
            Check.True(chosen.Restart() == 1 && steps.Elapsed == 0);
            Check.True(chosen.SetKeep(true) == 1 && chosen.Complete() == 1 && steps.IsAlive);
            Check.True(chosen.SetSpeed(3) == 1 && chosen.Reverse() == 1 && steps.Speed == -3);
            Check.True(chosen.Stop() == 1 && !steps.IsAlive);
            Check.Equal(1, World.SelectAll().Finish());
            World.Update(1);
            Check.False(other.IsAlive);
        }
    }
}
