// Saving a world, rolling it back, and swapping its data.
#nullable enable
using System;
using System.Runtime.InteropServices;
using Kinecue.Interop;
using static Kinecue.Interop.Native;

namespace Kinecue
{
    public sealed unsafe partial class World
    {
        /// <summary>Everything that is running, as bytes that any later release restores, in any language.</summary>
        /// <returns>An empty array if it is refused, as it is in a host function.</returns>
        public byte[] Save()
        {
            nuint size = 0;
            void* bytes = kinecue_world_save(Slot, &size);
            return Call.End(new ReadOnlySpan<byte>(bytes, checked((int)size)).ToArray());
        }

        /// <summary>
        /// Puts the world back as it, or another, was saved. Bad bytes change nothing, and
        /// <paramref name="reason"/> then says why they were refused.
        /// </summary>
        public bool TryRestore(ReadOnlySpan<byte> snapshot, out string reason)
        {
            areEventsCurrent = false;
            fixed (byte* bytes = &MemoryMarshal.GetReference(snapshot))
            {
                byte* why = null;
                byte restored = kinecue_world_restore(Slot, bytes, (nuint)snapshot.Length, &why);
                reason = Strings.Share(why);
                return Call.Succeeded(restored);
            }
        }

        /// <summary>Equal for equal simulations, on every machine and in every language.</summary>
        public ulong Hash() => Call.End(kinecue_world_hash(Slot));

        /// <summary>Makes an empty checkpoint, for <see cref="TakeCheckpoint"/> to fill again and again.</summary>
        public Checkpoint CreateCheckpoint() => new Checkpoint(Slot, kinecue_checkpoint_create(Slot));

        /// <summary>Copies the world into one of its checkpoints, in place of what that held.</summary>
        public bool TakeCheckpoint(Checkpoint checkpoint) =>
            Call.Succeeded(kinecue_world_checkpoint(Slot, checkpoint.In(Slot)));

        /// <summary>Puts the world back as it was at one of its checkpoints. False if that is empty.</summary>
        public bool RollBack(Checkpoint checkpoint)
        {
            areEventsCurrent = false;
            return Call.Succeeded(kinecue_world_roll_back(Slot, checkpoint.In(Slot)));
        }

        /// <summary>Swaps the data under what is running. What is unchanged runs on, bit for bit.</summary>
        public bool Reload(Library library)
        {
            byte reloaded = kinecue_world_reload(Slot, library?.Slot ?? default);
            GC.KeepAlive(library);
            return Call.Succeeded(reloaded);
        }
    }
}
