using System;
using System.Linq;

namespace Kinecue.Tests
{
    internal sealed class SnapshotTests : Fixture
    {
        public void AnotherWorldGoesOnFromASnapshotWithTheSameIds()
        {
            var (slide, brain, aura) = (Hero.Play("slide"), Hero.StartMachine("enemy"), World.Spawn("aura"));
            World.Update(0.25);
            using var loaded = new World(Game);
            Check.True(loaded.TryRestore(World.Save(), out string reason) && reason.Length == 0);
            loaded.Update(0.25);
            Check.True(World.Hash() != loaded.Hash());
            World.Update(0.25);
            Check.Equal(World.Hash(), loaded.Hash());
            Check.Equal(5, new Target(loaded, Hero.Id).Get<float>("position.x"));
            Check.Equal(0.5, new Playback(loaded, slide.Id).Elapsed);
            Check.Equal("idle", new Machine(loaded, brain.Id).State);
            Check.Equal(0.5, new Effect(loaded, aura.Id).Age);
            Check.True(new Target(loaded, default(Target).Id).IsNull);
        }

        public void BadBytesAreRefusedWithAReason()
        {
            ulong hash = World.Hash();
            Check.False(World.TryRestore(World.Save().AsSpan(..^1), out string truncated));
            Check.False(World.TryRestore(default, out string empty));
            Check.True(truncated.Length > 0 && empty.Length > 0 && World.Hash() == hash);
        }

        public static void TheSeedCountsAndCapacitiesDoNot()
        {
            using var plain = new World(Game, new() { Seed = 1 });
            using var other = new World(Game, new() { Seed = 1 + (1ul << 40) });
            using var roomy = new World(Game, new()
            {
                Seed = 1,
                TargetCapacity = 9,
                PlaybackCapacity = 9,
                MachineCapacity = 9,
                EffectCapacity = 9,
                EventCapacity = 9,
            });
            Check.True(plain.Hash() != other.Hash() && plain.Hash() == roomy.Hash());
        }

        public void ARollbackBringsBackValuesAndEvents()
        {
            Checkpoint checkpoint = World.CreateCheckpoint();
            Check.False(World.RollBack(checkpoint));
            Hero.Play("steps");
            World.Update(1.5);
            Check.True(World.TakeCheckpoint(checkpoint));
            World.Update(1);
            Check.Equal("end", World.Events[0].Name);
            Check.True(World.RollBack(checkpoint));
            Check.Equal((1.5, "middle"), (HeroX, World.Events[0].Name));

            using var other = new World(Game);
            Check.False(other.RollBack(checkpoint) || other.TakeCheckpoint(checkpoint) || World.RollBack(default));
            checkpoint.Dispose();
            Check.False(World.RollBack(checkpoint));
        }

        public void ARollbackBringsBackAFunctionThatWasReplaced()
        {
            using Checkpoint checkpoint = World.CreateCheckpoint();
            World.SetAction("shoot", call => Hero.Set("gold", 1));
            World.TakeCheckpoint(checkpoint);
            World.SetAction("shoot", call => Hero.Set("gold", 2));
            CollectGarbage();
            World.RollBack(checkpoint);
            Hero.StartMachine("enemy").Send("fire");
            Check.Equal(1, Hero.Get<int>("gold"));
        }

        public void AReloadChangesWhatIsPlaying()
        {
            Hero.Play("slide");
            World.Update(0.25);
            using Library changed = LoadText("tweens: {slide: {to: {position.x: 100}, duration: 1}}");
            Check.True(World.Reload(changed));
            World.Update(0.25);
            Check.Near(50, HeroX);
            Check.False(World.Reload(null!));
            Check.Equal(1, Errors().Count());
        }
    }
}
