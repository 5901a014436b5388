#nullable enable
using Kinecue.Interop;

namespace Kinecue
{
    /// <summary>The row of an effect table that a backend is to make an object for.</summary>
    public readonly ref struct EffectRow
    {
        private readonly Slot library;

        internal unsafe EffectRow(kinecue_effect_row* raw)
        {
            library = raw->library;
            Id = Strings.Share(raw->id);
            Name = Strings.Share(raw->name);
            FilePath = Strings.Share(raw->file_path);
            Group = Strings.Share(raw->group);
            ResType = raw->res_type;
            RepeatCount = (int)raw->repeat_count;
        }

        /// <summary>A name, or the digits of an integer id.</summary>
        public string Id { get; }
        /// <summary>Its second key. May be empty.</summary>
        public string Name { get; }
        /// <summary>The resource, as the table writes it.</summary>
        public string FilePath { get; }
        /// <summary>The group whose cap it shares. May be empty.</summary>
        public string Group { get; }
        /// <summary>The number that picked the backend.</summary>
        public int ResType { get; }
        /// <summary>How many instances are prewarmed.</summary>
        public int RepeatCount { get; }

        /// <summary>As <see cref="Library.GetCell"/>, for this row.</summary>
        public Cell? GetCell(string column, int item = 0) => Cell.Read(library, Id, column, item);
    }

    /// <summary>A cell of one of the game's own columns, or one item of a list.</summary>
    public readonly struct Cell
    {
        private unsafe Cell(in kinecue_cell raw) =>
            (Text, Value, WholeNumber) = (Strings.Share(raw.text), new Value(raw.value), raw.integer);

        /// <summary>For a column of text.</summary>
        public string Text { get; }
        /// <summary>One number for a number, a time or a bool; three for a vector; four for a colour.</summary>
        public Value Value { get; }
        /// <summary>For an <c>int</c> column, whose cells a double may not hold exactly.</summary>
        public long WholeNumber { get; }

        internal static unsafe Cell? Read(Slot library, string effect, string column, int item)
        {
            if (item < 0) return null;
            Scratch scratch = Call.Begin();
            var raw = new kinecue_cell { struct_size = (nuint)sizeof(kinecue_cell) };
            byte found = Native.kinecue_library_cell(
                library, scratch.Text(effect), scratch.Text(column), (nuint)item, &raw);
            return found != 0 ? new Cell(raw) : null;
        }
    }
}
