using System;
using System.Numerics;

namespace Kinecue.Tests
{
    /// <summary>A game in which every target moves, emits an event and carries an effect, in every frame.</summary>
    internal sealed class Crowd : IEffectBackend, IDisposable
    {
        private readonly Target[] targets;
        private readonly Vector3[] positions;
        private readonly Quaternion[] orientations;
        private ulong objects;
        private int moves;

        public Crowd(int size)
        {
            World = Fixture.WorldWith(this);
            targets = new Target[size];
            positions = new Vector3[size];
            orientations = new Quaternion[size];
            for (int at = 0; at < size; ++at)
            {
                targets[at] = World.CreateTarget();
                targets[at].Play("pulse");
                World.Spawn("aura", new() { Parent = targets[at] });
            }
        }

        public World World { get; }

        /// <summary>Plays a frame, and checks that the game heard of everything.</summary>
        public void PlayFrame()
        {
            float before = positions[^1].X;
            moves = 0;
            World.Update(0.125);

            double sum = 0;
            foreach (ref readonly WorldEvent each in World.Events)
            {
                if (each.Name == "beat" && !each.Target.IsNull) sum += each.Number("e");
            }
            World.Read<Vector3>("position", targets, positions);
            World.Read<Quaternion>("orientation", targets, orientations);

            Check.Near(5 * targets.Length, sum);
            Check.Near(targets.Length, moves);
            Check.Near(before + 1, positions[^1].X);
            Check.Near(1, orientations[^1].W);
        }

        public ulong? Create(EffectRow row) => ++objects;
        public void Start(ulong handle, EffectPose pose, double age) { }
        public void Move(ulong handle, EffectPose pose) => moves += pose.Position.X > 0 ? 1 : 0;
        public void Stop(ulong handle) { }
        public void Destroy(ulong handle) { }

        public void Dispose() => World.Dispose();
    }
}
