using System;
using System.Numerics;

namespace Kinecue.Tests
{
    internal sealed class GarbageTests : Fixture
    {
        public static void TheMeasureSeesOneSmallObject() => Check.True(BytesOnceWarm(() => GC.KeepAlive(new())) > 0);

        public static void AFrameMakesNone()
        {
            using var crowd = new Crowd(1000);
            Check.Equal(0, BytesOnceWarm(crowd.PlayFrame));
        }

        public void PlayingSendingAndSpawningMakeNone()
        {
            using var crowd = new Crowd(1);
            World world = crowd.World;
            Target hero = world.CreateTarget();
            Machine brain = Hero.StartMachine("enemy");
            Check.Equal(0, BytesOnceWarm(() =>
            {
                Playback chase = hero.Play(
                    "chase", new() { With = { { "goal", 2 } }, Roles = { { "foe", hero } }, Tags = { "a", "b" } });
                Check.True(chase.Stop());
                Check.True(hero.MoveTo("scale", Vector3.One, 1, "back_out", new() { Name = "grow" }).IsAlive);
                Check.True(world.Select("grow").Complete() == 1);
                Check.True(brain.Set("hp", 9) && brain.Send("hit", new() { { "damage", 2 } }) && brain.State == "idle");
                Check.True(hero.StartMachine("enemy", new() { With = { { "angry", true } } }).Stop());
                Check.True(world.Spawn(60010010, new() { Parent = hero, Scale = 2 }).Kill());
                Check.True(world.Spawn("bolt", new() { With = { { "height", 3 } } }).Kill());
                Check.True(hero.Set("position", Value.From(Vector3.One)) && hero.Get<Vector3>("position").X == 1);
            }));
        }

        public void HostFunctionsMakeNone()
        {
            double shots = 0;
            World.SetGuard("sees", call => call.Target == Hero);
            World.SetAction("shoot", call => shots += call.Number("count"));
            World.SetEase("wobble", progress => progress / 2);
            Hero.StartMachine("turret");
            Hero.MoveTo("position.x", 100, 100, "wobble");
            Check.Equal(0, BytesOnceWarm(() => World.Update(0.25)));
            Check.Equal(40, shots);
            Check.Near(5, HeroX);
        }

        public void RollingBackAndARepeatedErrorMakeNone()
        {
            using Checkpoint checkpoint = World.CreateCheckpoint();
            Check.Equal(0, BytesOnceWarm(() =>
            {
                Check.True(World.TakeCheckpoint(checkpoint));
                Hero.Play("misspelt");
                World.Update(0.1);
                Check.True(World.Events[0].Message.Length > 0 && World.RollBack(checkpoint));
            }));
        }

        private static long BytesOnceWarm(Action action)
        {
            for (int round = 0; round < 20; ++round) action();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int round = 0; round < 20; ++round) action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
