#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Kinecue.Interop
{
    /// <summary>Turns the C library's text into strings.</summary>
    internal static unsafe class Strings
    {
        // Errors quote whatever the game passed, so without a limit the table could grow for ever.
        private const int MostShared = 1 << 16;

        [ThreadStatic] private static Dictionary<ulong, (byte[] Bytes, string Text)>? shared;

        public static string Copy(byte* text) => Encoding.UTF8.GetString(BytesOf(text));

        /// <summary>For names, which come again and again: only the first sight of one allocates.</summary>
        public static string Share(byte* text)
        {
            Span<byte> bytes = BytesOf(text);
            if (bytes.IsEmpty) return "";
            ulong hash = 0xcbf29ce484222325;
            foreach (byte each in bytes) hash = (hash ^ each) * 0x100000001b3;

            var table = shared ??= new Dictionary<ulong, (byte[], string)>();
            if (table.TryGetValue(hash, out var known) && bytes.SequenceEqual(known.Bytes)) return known.Text;
            if (table.Count == MostShared) table.Clear();
            return (table[hash] = (bytes.ToArray(), Encoding.UTF8.GetString(bytes))).Text;
        }

        public static string[] Share(byte** texts, int count)
        {
            var strings = new string[count];
            for (int at = 0; at < count; ++at) strings[at] = Share(texts[at]);
            return strings;
        }

        private static Span<byte> BytesOf(byte* text)
        {
            int length = 0;
            while (text[length] != 0) ++length;
            return new Span<byte>(text, length);
        }
    }
}
