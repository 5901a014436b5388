#nullable enable
using System;
using Kinecue.Interop;
using static Kinecue.Interop.Native;

namespace Kinecue
{
    /// <summary>
    /// An instance of an effect. A call on a null or stale one does nothing, and gives false, zero, "" or null.
    /// </summary>
    public readonly unsafe struct Effect : IEquatable<Effect>
    {
        private readonly Handle handle;

        internal Effect(Slot world, Slot slot) => handle = new Handle(world, slot);

        /// <summary>The effect with this <see cref="Id"/>, in a world that has restored a snapshot of it.</summary>
        public Effect(World world, ulong id) : this(world.Slot, new Slot(id)) { }

        /// <summary>A number to store beside a snapshot. It is 0 for a null effect.</summary>
        public ulong Id => handle.Slot.Bits;
        /// <summary>True for the default effect, which is also what a refused call gives.</summary>
        public bool IsNull => handle.Slot.IsNull;
        /// <summary>True until it ends. One that lingers has ended.</summary>
        public bool IsAlive => kinecue_effect_is_alive(handle.World, handle.Slot) != 0;
        /// <summary>The instance as a target, to read its properties, play tweens on it or attach to it.</summary>
        public Target Target => new Target(handle.World, kinecue_effect_target(handle.World, handle.Slot));
        /// <summary>What it is attached to, or a null target.</summary>
        public Target Parent => new Target(handle.World, kinecue_effect_parent(handle.World, handle.Slot));
        /// <summary>The id of its row: a name, or the digits of an integer.</summary>
        public string RowId => Strings.Share(kinecue_effect_id(handle.World, handle.Slot));
        /// <summary>The seconds since its spawn, under the time scales that it follows.</summary>
        public double Age => kinecue_effect_age(handle.World, handle.Slot);

        /// <summary>As it is now. The backend hears of a change at the end of the next update.</summary>
        public EffectPose? Pose
        {
            get
            {
                kinecue_pose raw;
                return Call.Succeeded(kinecue_effect_pose(handle.World, handle.Slot, &raw))
                    ? new EffectPose(raw)
                    : null;
            }
        }

        /// <summary>The object that shows it. Null in a world without backends, or while the object is lost.</summary>
        public ulong? BackendHandle
        {
            get
            {
                ulong found;
                return kinecue_effect_object(handle.World, handle.Slot, &found) != 0 ? found : null;
            }
        }

        /// <summary>Ends it. It then lingers, if its row says so.</summary>
        public bool Stop() => Call.Succeeded(kinecue_effect_stop(handle.World, handle.Slot));

        /// <summary>Ends it, and returns it to the pool at once.</summary>
        public bool Kill() => Call.Succeeded(kinecue_effect_kill(handle.World, handle.Slot));

        /// <summary>Attaches it, or detaches it if the parent is a null target. It keeps its pose.</summary>
        public bool SetParent(Target parent) =>
            Call.Succeeded(kinecue_effect_set_parent(handle.World, handle.Slot, parent.In(handle.World)));

        /// <summary>Whether they are the same effect.</summary>
        public static bool operator ==(Effect left, Effect right) => left.Equals(right);
        /// <summary>Whether they are different effects.</summary>
        public static bool operator !=(Effect left, Effect right) => !left.Equals(right);
        /// <inheritdoc/>
        public bool Equals(Effect other) => handle.Is(other.handle);
        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Effect other && Equals(other);
        /// <inheritdoc/>
        public override int GetHashCode() => handle.Hash();
    }
}
