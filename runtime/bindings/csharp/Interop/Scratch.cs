#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Kinecue.Interop
{
    /// <summary>One thread's unmanaged memory for the arguments of a call. The next call uses it again.</summary>
    internal sealed unsafe class Scratch
    {
        // It throws at a lone surrogate, where the usual encoding would write U+FFFD and so spell another name.
        private static readonly UTF8Encoding StrictUtf8 = new UTF8Encoding(false, throwOnInvalidBytes: true);

        // Outgrown blocks are kept, because a call that is under way may point into them.
        private readonly List<IntPtr> blocks = new List<IntPtr>();
        private byte* block;
        private int capacity;
        private int floor;
        private int top;

        ~Scratch()
        {
            foreach (IntPtr each in blocks) Marshal.FreeHGlobal(each);
        }

        /// <summary>Gives up the arguments of the last call.</summary>
        public void Reset() => top = floor;

        /// <summary>Keeps the present arguments while a callback makes calls of its own.</summary>
        public int Protect()
        {
            int outer = floor;
            floor = top;
            return outer;
        }

        public void Unprotect(int outer) => (top, floor) = (floor, outer);

        /// <summary>Room that is not cleared.</summary>
        public T* Take<T>(int count) where T : unmanaged
        {
            int start = top;
            int end = checked(start + count * sizeof(T) + 7) & ~7;
            if (end > capacity || block == null) Grow(end);
            top = end;
            return (T*)(block + start);
        }

        public byte* Text(ReadOnlySpan<char> text)
        {
            if (text.IsEmpty) return null;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("A name or a path cannot hold a NUL character.");
            int room = checked(3 * text.Length);
            byte* bytes = Take<byte>(room + 1);
            bytes[StrictUtf8.GetBytes(text, new Span<byte>(bytes, room))] = 0;
            return bytes;
        }

        private void Grow(int needed)
        {
            int size = Math.Max(Math.Max(needed, 4096), 2 * capacity);
            IntPtr memory = Marshal.AllocHGlobal(size);
            blocks.Add(memory);
            block = (byte*)memory;
            capacity = size;
        }
    }
}
