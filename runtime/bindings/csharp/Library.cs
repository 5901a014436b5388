#nullable enable
using System;
using System.Buffers;
using System.Collections.Generic;
using System.Linq;
using Kinecue.Interop;
using static Kinecue.Interop.Native;

namespace Kinecue
{
    /// <summary>What a name of the data stands for.</summary>
    public enum NameKind
    {
        /// <summary>A tween.</summary>
        Tween,
        /// <summary>A row of an effect table.</summary>
        Effect,
        /// <summary>A state machine.</summary>
        Machine,
        /// <summary>A property.</summary>
        Property,
    }

    /// <summary>
    /// A project's data, loaded and checked. Any number of worlds and threads may share it. A world keeps the data that
    /// it needs, so a library may be disposed of before its worlds.
    /// </summary>
    public sealed unsafe class Library : IDisposable
    {
        private Library(Slot slot)
        {
            Slot = slot;
            Report = Strings.Copy(kinecue_library_report(slot));
            var diagnostics = new List<Diagnostic>();
            var raw = new kinecue_diagnostic { struct_size = (nuint)sizeof(kinecue_diagnostic) };
            while (kinecue_library_diagnostic(slot, (nuint)diagnostics.Count, &raw) != 0)
            {
                diagnostics.Add(new Diagnostic(raw));
            }
            Diagnostics = diagnostics;
            if (kinecue_library_is_loaded(slot) != 0) return;
            Dispose();
            throw new LoadException(Report, Diagnostics);
        }

        /// <summary>Releases the data of a library that was never disposed of.</summary>
        ~Library() => kinecue_library_release(Slot);

        /// <summary>The warnings about its data.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }
        /// <summary>Those warnings as <c>kinecue validate</c> prints them. Empty if there are none.</summary>
        public string Report { get; }

        /// <summary>Whoever passes this to C must keep the library from its finalizer until the call is over.</summary>
        internal Slot Slot { get; }

        /// <summary>Loads files and folders as one project.</summary>
        /// <exception cref="LoadException">The data has errors, or cannot be read.</exception>
        public static Library Load(params string[] paths) => Load(paths, assets: null);

        /// <summary>The same, and checks that each effect's <c>file_path</c> names a file in a folder.</summary>
        /// <exception cref="LoadException">The data has errors, or cannot be read.</exception>
        public static Library Load(IEnumerable<string> paths, string? assets)
        {
            string[] own = paths.ToArray();
            Scratch scratch = Call.Begin();
            var texts = (byte**)scratch.Take<IntPtr>(own.Length);
            for (int at = 0; at < own.Length; ++at) texts[at] = scratch.Text(own[at]);
            kinecue_load_options options = OptionsFor(scratch, assets);
            return new Library(kinecue_load(texts, (nuint)own.Length, &options));
        }

        /// <summary>Loads files that are already in memory. A name's extension picks the reader.</summary>
        /// <exception cref="LoadException">The data has errors.</exception>
        public static Library LoadBuffers(params (string Name, ReadOnlyMemory<byte> Bytes)[] files) =>
            LoadBuffers(files, assets: null);

        /// <summary>The same, and checks that each effect's <c>file_path</c> names a file in a folder.</summary>
        /// <exception cref="LoadException">The data has errors.</exception>
        public static Library LoadBuffers(
            IEnumerable<(string Name, ReadOnlyMemory<byte> Bytes)> files, string? assets)
        {
            var own = files.ToArray();
            var pins = new MemoryHandle[own.Length];
            try
            {
                for (int at = 0; at < own.Length; ++at) pins[at] = own[at].Bytes.Pin();
                Scratch scratch = Call.Begin();
                var buffers = scratch.Take<kinecue_buffer>(own.Length);
                for (int at = 0; at < own.Length; ++at)
                {
                    buffers[at].name = scratch.Text(own[at].Name);
                    buffers[at].bytes = pins[at].Pointer;
                    buffers[at].size = (nuint)own[at].Bytes.Length;
                }
                kinecue_load_options options = OptionsFor(scratch, assets);
                return new Library(kinecue_load_buffers(buffers, (nuint)own.Length, &options));
            }
            finally
            {
                for (int at = 0; at < pins.Length; ++at) pins[at].Dispose();
            }
        }

        /// <summary>The names of one kind that the data defines.</summary>
        public string[] GetNames(NameKind kind)
        {
            nuint count = kinecue_library_names(Slot, (uint)kind, null, 0);
            var texts = (byte**)Call.Begin().Take<IntPtr>((int)count);
            string[] names = Strings.Share(texts, (int)kinecue_library_names(Slot, (uint)kind, texts, count));
            GC.KeepAlive(this);
            return names;
        }

        /// <summary>
        /// A cell of one of the game's own columns, or else the column's default, for the effect with this id or name.
        /// <paramref name="item"/> counts through a list. Null if there is no such value.
        /// </summary>
        public Cell? GetCell(string effect, string column, int item = 0)
        {
            Cell? cell = Cell.Read(Slot, effect, column, item);
            GC.KeepAlive(this);
            return cell;
        }

        /// <summary>Releases the data. From then on the library has no names and no cells.</summary>
        public void Dispose()
        {
            kinecue_library_release(Slot);
            GC.SuppressFinalize(this);
        }

        private static kinecue_load_options OptionsFor(Scratch scratch, string? assets) =>
            new() { struct_size = (nuint)sizeof(kinecue_load_options), assets = scratch.Text(assets) };
    }
}
