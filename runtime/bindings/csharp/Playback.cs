#nullable enable
using System;
using Kinecue.Interop;
using static Kinecue.Interop.Native;

namespace Kinecue
{
    /// <summary>
    /// A tween that is playing. A call on a null or stale one does nothing, and gives false, zero or a null handle.
    /// </summary>
    public readonly unsafe struct Playback : IEquatable<Playback>
    {
        private readonly Handle handle;

        internal Playback(Slot world, Slot slot) => handle = new Handle(world, slot);

        /// <summary>The playback with this <see cref="Id"/>, in a world that has restored a snapshot of it.</summary>
        public Playback(World world, ulong id) : this(world.Slot, new Slot(id)) { }

        /// <summary>A number to store beside a snapshot. It is 0 for a null playback.</summary>
        public ulong Id => handle.Slot.Bits;
        /// <summary>True for the default playback, which is also what a refused call gives.</summary>
        public bool IsNull => handle.Slot.IsNull;
        /// <summary>True until it completes or is stopped.</summary>
        public bool IsAlive => kinecue_playback_is_alive(handle.World, handle.Slot) != 0;
        /// <summary>Whether its time is frozen.</summary>
        public bool IsPaused => kinecue_playback_is_paused(handle.World, handle.Slot) != 0;
        /// <summary>In seconds of the tween's own time, whatever its speed.</summary>
        public double Elapsed => kinecue_playback_elapsed(handle.World, handle.Slot);
        /// <summary>In seconds. It is infinite for an endless tween.</summary>
        public double Duration => kinecue_playback_duration(handle.World, handle.Slot);
        /// <summary>Below 0 it runs backwards.</summary>
        public double Speed => kinecue_playback_speed(handle.World, handle.Slot);
        /// <summary>Its main target.</summary>
        public Target Target => GetRole("");

        /// <summary>The target that it was given for a role, or a list's first.</summary>
        public Target GetRole(string role) =>
            new Target(handle.World, kinecue_playback_target(handle.World, handle.Slot, Call.Begin().Text(role)));

        /// <summary>Freezes its time. After <paramref name="seconds"/> it resumes by itself.</summary>
        public bool Pause(double seconds = double.PositiveInfinity) =>
            Call.Succeeded(kinecue_playback_pause(handle.World, handle.Slot, seconds));

        /// <summary>Ends a pause.</summary>
        public bool Resume() => Call.Succeeded(kinecue_playback_resume(handle.World, handle.Slot));

        /// <summary>Ends it. The values follow the tween's <c>on_stop</c>.</summary>
        public bool Stop() => Call.Succeeded(kinecue_playback_stop(handle.World, handle.Slot));

        /// <summary>Jumps to the end. If it is silent, the <c>emit</c> steps on the way do not fire.</summary>
        public bool Complete(bool silent = false) =>
            Call.Succeeded(kinecue_playback_complete(handle.World, handle.Slot, Pack.Bool(silent)));

        /// <summary>Makes the present play of a repeating tween its last.</summary>
        public bool Finish() => Call.Succeeded(kinecue_playback_finish(handle.World, handle.Slot));

        /// <summary>Rewinds, resumes, and plays again from 0.</summary>
        public bool Restart() => Call.Succeeded(kinecue_playback_restart(handle.World, handle.Slot));

        /// <summary>Changes the sign of its speed, and resumes it.</summary>
        public bool Reverse() => Call.Succeeded(kinecue_playback_reverse(handle.World, handle.Slot));

        /// <summary>Jumps silently to a time, and writes the values even if it is paused.</summary>
        public bool Seek(double seconds) => Call.Succeeded(kinecue_playback_seek(handle.World, handle.Slot, seconds));

        /// <summary>Jumps silently to the first <c>emit</c> of that name.</summary>
        public bool Seek(string label) =>
            Call.Succeeded(kinecue_playback_seek_label(handle.World, handle.Slot, Call.Begin().Text(label)));

        /// <summary>From -1,000 to 1,000. Below 0 it runs backwards.</summary>
        public bool SetSpeed(double speed) =>
            Call.Succeeded(kinecue_playback_set_speed(handle.World, handle.Slot, speed));

        /// <summary>Whether it stays at its end, paused, until it is stopped.</summary>
        public bool SetKeep(bool keep) =>
            Call.Succeeded(kinecue_playback_set_keep(handle.World, handle.Slot, Pack.Bool(keep)));

        /// <summary>Whether they are the same playback.</summary>
        public static bool operator ==(Playback left, Playback right) => left.Equals(right);
        /// <summary>Whether they are different playbacks.</summary>
        public static bool operator !=(Playback left, Playback right) => !left.Equals(right);
        /// <inheritdoc/>
        public bool Equals(Playback other) => handle.Is(other.handle);
        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Playback other && Equals(other);
        /// <inheritdoc/>
        public override int GetHashCode() => handle.Hash();
    }
}
