#nullable enable
using Kinecue.Interop;
using static Kinecue.Interop.Native;

namespace Kinecue
{
    /// <summary>
    /// Many playbacks, from <see cref="World.Select"/>. They are found anew at each call, and each control gives how
    /// many it applied to.
    /// </summary>
    public readonly unsafe struct Selection
    {
        private readonly Slot world;
        private readonly string? tween;
        private readonly string? tag;
        private readonly Slot target;
        private readonly bool everything;

        internal Selection(Slot world, string? tween, string? tag, Slot target, bool everything) =>
            (this.world, this.tween, this.tag, this.target, this.everything) = (world, tween, tag, target, everything);

        /// <summary>How many playbacks it has now.</summary>
        public int Count => (int)kinecue_selection_count(world, Describe());

        /// <inheritdoc cref="Playback.Pause"/>
        public int Pause(double seconds = double.PositiveInfinity) =>
            Applied(kinecue_selection_pause(world, Describe(), seconds));

        /// <inheritdoc cref="Playback.Resume"/>
        public int Resume() => Applied(kinecue_selection_resume(world, Describe()));

        /// <inheritdoc cref="Playback.Stop"/>
        public int Stop() => Applied(kinecue_selection_stop(world, Describe()));

        /// <inheritdoc cref="Playback.Complete"/>
        public int Complete(bool silent = false) =>
            Applied(kinecue_selection_complete(world, Describe(), Pack.Bool(silent)));

        /// <inheritdoc cref="Playback.Finish"/>
        public int Finish() => Applied(kinecue_selection_finish(world, Describe()));

        /// <inheritdoc cref="Playback.Restart"/>
        public int Restart() => Applied(kinecue_selection_restart(world, Describe()));

        /// <inheritdoc cref="Playback.Reverse"/>
        public int Reverse() => Applied(kinecue_selection_reverse(world, Describe()));

        /// <inheritdoc cref="Playback.Seek(double)"/>
        public int Seek(double seconds) => Applied(kinecue_selection_seek(world, Describe(), seconds));

        /// <inheritdoc cref="Playback.Seek(string)"/>
        public int Seek(string label)
        {
            Scratch scratch = Call.Begin();
            return Applied(kinecue_selection_seek_label(world, Describe(scratch), scratch.Text(label)));
        }

        /// <inheritdoc cref="Playback.SetSpeed"/>
        public int SetSpeed(double speed) => Applied(kinecue_selection_set_speed(world, Describe(), speed));

        /// <inheritdoc cref="Playback.SetKeep"/>
        public int SetKeep(bool keep) => Applied(kinecue_selection_set_keep(world, Describe(), Pack.Bool(keep)));

        private static int Applied(nuint count) => (int)Call.End(count);

        private kinecue_selection* Describe() => Describe(Call.Begin());

        private kinecue_selection* Describe(Scratch scratch)
        {
            var raw = scratch.Take<kinecue_selection>(1);
            *raw = new kinecue_selection
            {
                struct_size = (nuint)sizeof(kinecue_selection),
                tween = scratch.Text(tween),
                tag = scratch.Text(tag),
                target = target,
                everything = Pack.Bool(everything),
            };
            return raw;
        }
    }
}
