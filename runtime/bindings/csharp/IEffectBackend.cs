#nullable enable
using System.Numerics;
using Kinecue.Interop;

namespace Kinecue
{
    /// <summary>
    /// How the game shows effects, with one object of its own for each pooled instance. A handle is whatever finds such
    /// an object again. Each object gets <see cref="Create"/>, then any number of rounds of <see cref="Start"/>,
    /// <see cref="Move"/>, <see cref="Stop"/> and <see cref="Recycle"/>, then <see cref="Destroy"/>.
    /// </summary>
    /// <remarks>
    /// <see cref="Create"/> and <see cref="Length"/> are called at once, and may only read the world. The others come
    /// in one batch, just before the call that caused them returns, and may call the world.
    /// </remarks>
    public interface IEffectBackend
    {
        /// <summary>Makes a hidden object, and gives its handle. Null if that fails, which the world reports.</summary>
        ulong? Create(EffectRow row);

        /// <summary>Shows it, playing at speed 1. The age is 0 but after a restore or a lost object.</summary>
        void Start(ulong handle, EffectPose pose, double age);

        /// <summary>Its pose has changed.</summary>
        void Move(ulong handle, EffectPose pose);

#pragma warning disable CA1716 // It is a keyword of Visual Basic, but it is also the manual's word.
        /// <summary>Its instance has ended. What it has emitted may fade until <see cref="Recycle"/>.</summary>
        void Stop(ulong handle);
#pragma warning restore CA1716

        /// <summary>The pool no longer needs it.</summary>
        void Destroy(ulong handle);

        /// <summary>How many seconds its resource plays, for a row with no <c>duration</c>.</summary>
        double Length(ulong handle) => 0;

        /// <summary>It is back in the pool, after the row's <c>linger</c>: hide what is left of it.</summary>
        void Recycle(ulong handle) { }

        /// <summary>A time scale has changed how fast it should play.</summary>
        void SetSpeed(ulong handle, double speed) { }

        /// <summary>
        /// Which instance it shows; that may have ended since. This comes before each <see cref="Start"/>, and again
        /// for an object that runs on through a restore.
        /// </summary>
        void SetInstance(ulong handle, Effect instance) { }
    }

    /// <summary>Where an instance is and how it looks, in world space.</summary>
    public readonly struct EffectPose
    {
        private readonly kinecue_pose raw;

        internal EffectPose(in kinecue_pose raw) => this.raw = raw;

        /// <summary>Where it is.</summary>
        public Vector3 Position => new(raw.position.X, raw.position.Y, raw.position.Z);
        /// <summary>The way it faces.</summary>
        public Quaternion Orientation =>
            new(raw.orientation.X, raw.orientation.Y, raw.orientation.Z, raw.orientation.W);
        /// <summary>A negative axis is a mirror.</summary>
        public Vector3 Scale => new(raw.scale.X, raw.scale.Y, raw.scale.Z);
        /// <summary>Red, green, blue and alpha.</summary>
        public Vector4 Color => new(raw.color.X, raw.color.Y, raw.color.Z, raw.color.W);
        /// <summary>Its <c>opacity</c> property.</summary>
        public float Opacity => raw.opacity;
    }
}
