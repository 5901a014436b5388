#nullable enable
using System;

namespace Kinecue.Interop
{
    /// <summary>Any handle of the C interface.</summary>
    internal readonly struct Slot
    {
        /// <summary>Not null, and never issued.</summary>
        public static Slot Dead => new Slot(ulong.MaxValue);

        private readonly uint index;
        private readonly uint generation;

        public Slot(ulong bits) => (index, generation) = ((uint)bits, (uint)(bits >> 32));

        public ulong Bits => (ulong)generation << 32 | index;
        public bool IsNull => generation == 0;
    }

    /// <summary>
    /// A thing and its world. It holds no reference, so a game can keep it in unmanaged memory, and it is the C library
    /// that finds out when either has ended.
    /// </summary>
    internal readonly struct Handle
    {
        public readonly Slot World;
        public readonly Slot Slot;

        // All null handles are equal, whichever world gave them.
        public Handle(Slot world, Slot slot) => (World, Slot) = slot.IsNull ? default : (world, slot);

        /// <summary>The slot to give to a world. In a world not its own it would name some other thing.</summary>
        public Slot In(Slot world) => Slot.IsNull || World.Bits == world.Bits ? Slot : Slot.Dead;

        public bool Is(Handle other) => World.Bits == other.World.Bits && Slot.Bits == other.Slot.Bits;
        public int Hash() => HashCode.Combine(World.Bits, Slot.Bits);
    }
}
