#nullable enable
using System;
using Kinecue.Interop;

namespace Kinecue
{
    /// <summary>
    /// Room for a copy of one world, from <see cref="World.CreateCheckpoint"/>. Going back to it is several times as
    /// fast as restoring a snapshot. It ends with its world.
    /// </summary>
    public readonly struct Checkpoint : IDisposable
    {
        private readonly Handle handle;

        internal Checkpoint(Slot world, Slot slot) => handle = new Handle(world, slot);

        /// <summary>Gives its memory back before its world ends.</summary>
        public void Dispose() => Call.End(Native.kinecue_checkpoint_destroy(handle.World, handle.Slot));

        internal Slot In(Slot world) => handle.In(world);
    }
}
