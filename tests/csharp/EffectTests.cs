using System;
using System.Linq;
using System.Numerics;

namespace Kinecue.Tests
{
    internal sealed class EffectTests : Fixture
    {
        private const string CreateSpark = "create 60010010,spark,fx/spark,sparks,1,2,zap";
        private const string CreateAura = "create aura,,fx/aura,,1,0,none";

        private readonly RecordingBackend backend = new();

        public void ASpawnTakesItsOptions()
        {
            Hero.Set("position", 1);
            var turn = new Quaternion(0, 1, 0, 0);
            Effect bolt = World.Spawn("bolt", new()
            {
                Parent = Hero,
                Position = new Vector3(1, 2, 3),
                Orientation = turn,
                Scale = new Vector3(4, 5, 6),
                UserValue = 12,
                With = { { "height", 10 } },
                Roles = { { "foe", Hero } },
            });
            bolt.Target.Set("color", new Value(0, 0.25, 0.5, 1));
            bolt.Target.Set("opacity", 0.75);
            World.Update(0.25);
            EffectPose pose = bolt.Pose!.Value;
            Check.Equal((new(2, 8, 4), turn, new(4, 5, 6)), (pose.Position, pose.Orientation, pose.Scale));
            Check.Equal((new(0, 0.25f, 0.5f, 1), 0.75f), (pose.Color, pose.Opacity));
            Check.Equal(("bolt", 0.25, Hero, 12ul), (bolt.RowId, bolt.Age, bolt.Parent, bolt.Target.UserValue));
            Check.Equal(null, bolt.BackendHandle);
            Check.True(bolt.SetParent(default) && bolt.Parent.IsNull && bolt.SetParent(Hero) && bolt.Parent == Hero);
        }

        public void InstancesAreListedAndCounted()
        {
            Effect[] sparks = { World.Spawn("spark"), World.Spawn(60010010), World.Spawn("60010010") };
            var room = new Effect[2];
            Check.Equal(3, World.GetEffects(room));
            Check.Items(sparks.Take(2), room);
            Check.True(sparks[0].Stop() && sparks[1].Kill() && !sparks[0].IsAlive && sparks[2].IsAlive);
            World.Spawn("spark", new() { Parent = new Target(World, ulong.MaxValue) });
            PoolCounters pool = World.GetPoolCounters("spark")!.Value;
            Check.Equal((1, 1, 3, 3L, 1L), (pool.Live, pool.Free, pool.Peak, pool.Created, pool.Rejected));
            Check.Equal(1, World.TrimPools());

            World.Spawn("bolt");
            World.Spawn("bolt");
            Check.Equal(1, World.GetPoolCounters("bolt")?.Stolen);
            Check.Equal(null, World.GetPoolCounters("unknown"));
        }

        public void ABackendHearsAnObjectsWholeLife()
        {
            using World world = WorldWith(backend);
            Check.Equal($"{CreateSpark}; {CreateSpark}", backend.Take());
            Effect spark = world.Spawn("spark", new() { Scale = 2 });
            ulong handle = spark.BackendHandle!.Value;
            Check.Equal((spark, new Vector3(2)), (backend.LastInstance, backend.LastPose.Scale));
            spark.Target.Set("position.x", 2.5);
            world.Update(0.5);
            Check.Equal($"start {handle} aged 0; move {handle} to 2.5", backend.Take());
            world.SetTimeScale(2);
            world.Update(0);
            Check.Equal($"speed {handle} 2", backend.Take());
            world.Update(5);
            Check.Equal($"stop {handle}; recycle {handle}", backend.Take());
            world.Dispose();
            Check.Items(new[] { "destroy 0", "destroy 1" }, backend.Take().Split("; ").OrderBy(line => line));
        }

        public void TheBackendSaysHowLongARowWithoutADurationLives()
        {
            using World world = WorldWith(backend);
            Effect clip = world.Spawn("clip");
            world.Update(1.9);
            Check.True(clip.IsAlive);
            world.Update(0.2);
            Check.False(clip.IsAlive);
        }

        public void EachResTypeHasItsBackend()
        {
            var second = new RecordingBackend();
            using Library library = LoadText("effects: [{id: a, file_path: b, res_type: 5, loop: true}]");
            using var world = new World(library, new() { Backends = { [1] = backend, [5] = second } });
            world.Spawn("a");
            Check.Equal(("", "create a,,b,,5,0,; length 0; start 0 aged 0"), (backend.Take(), second.Take()));
        }

        public void PoolsArePrewarmedInSteps()
        {
            using var world = new World(Game, new() { Backends = { [1] = backend }, Prewarm = false });
            Check.Equal((2, ""), (world.Prewarm(0), backend.Take()));
            Check.Equal((1, CreateSpark), (world.Prewarm(1), backend.Take()));
            Check.Equal(0, world.Prewarm(int.MaxValue));
            Check.Throws<ArgumentOutOfRangeException>(() => world.Prewarm(-1));
        }

        public void AFailedOrThrowingCreateRefusesTheSpawn()
        {
            using World world = WorldWith(backend);
            backend.Fails = true;
            Check.True(world.Spawn("aura").IsNull);
            backend.OnLine = line => throw new TimeoutException();
            Check.Throws<TimeoutException>(() => world.Spawn("clip"));
            backend.OnLine = null;
            world.Update(0);
            var reasons = EventsOf(world, WorldEventType.EffectRejected).Select(each => each.Reason);
            Check.Items(new[] { EventReason.Backend, EventReason.Backend }, reasons);
        }

        public void AConstructorThatThrowsDestroysWhatItMade()
        {
            int lines = 0;
            backend.OnLine = line => _ = ++lines == 2 ? throw new TimeoutException() : 0;
            Check.Throws<TimeoutException>(() => WorldWith(backend));
            Check.Equal($"{CreateSpark}; {CreateSpark}; destroy 0", backend.Take());
            Check.Throws<ArgumentException>(() => WorldWith(null!));
            Check.Throws<ArgumentOutOfRangeException>(() => new World(Game, new() { EventCapacity = -1 }).Dispose());
        }

        public void AChangeThatThrowsDoesNotCostTheOthers()
        {
            using World world = WorldWith(backend);
            world.Spawn("aura").Target.Play("slide");
            world.Spawn("aura").Target.Play("slide");
            backend.Take();
            backend.OnLine = line => throw new TimeoutException(line);
            Check.Equal("move 2 to 5", Check.Throws<TimeoutException>(() => world.Update(0.5)).Message);
            Check.Equal("move 2 to 5; move 3 to 5", backend.Take());
            backend.OnLine = null;
        }

        public void ABackendMayCallTheWorld()
        {
            using World world = WorldWith(backend);
            backend.Take();
            backend.OnLine = line => _ = line == "start 2 aged 0" && backend.LastInstance.Kill();
            Check.False(world.Spawn("aura").IsAlive);
            Check.Equal($"{CreateAura}; length 2; start 2 aged 0; stop 2; recycle 2", backend.Take());
        }

        public void ALostObjectIsReplacedAtItsAge()
        {
            using World world = WorldWith(backend);
            Effect aura = world.Spawn("aura");
            backend.Take();
            Check.True(world.ReportLost(1, 2) && aura.BackendHandle is null);
            Check.False(world.ReportLost(1, 99) || world.ReportLost(2, 0));
            world.Update(0.5);
            Check.Equal($"{CreateAura}; start 3 aged 0.5", backend.Take());
        }

        public void AWorldDisposedOfInACallbackEndsAfterTheOutermostCall()
        {
            using World world = WorldWith(backend);
            int shots = 0;
            world.SetGuard("sees", call => true);
            world.SetAction("shoot", call =>
            {
                ++shots;
                world.Dispose();
                Check.False(world.IsAlive || call.Target.Set("gold", 1));
                Check.False(backend.Take().Contains("destroy", StringComparison.Ordinal));
                CollectGarbage();
            });
            world.CreateTarget().StartMachine("turret");
            world.CreateTarget().StartMachine("turret");
            world.Update(0.2);
            Check.Equal(2, shots);
            Check.Items(new[] { "destroy 0", "destroy 1" }, backend.Take().Split("; ").OrderBy(line => line));
        }
    }
}
