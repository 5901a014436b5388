#nullable enable
using System;
using System.Collections.Generic;

namespace Kinecue.Interop
{
    /// <summary>
    /// A managed copy of a batch of events. A view of the C library's array would dangle if the game updated the
    /// world, or disposed of it, while reading.
    /// </summary>
    internal sealed unsafe class EventBuffer
    {
        private WorldEvent[] events = Array.Empty<WorldEvent>();
        private KeyValuePair<string, double>[] numbers = Array.Empty<KeyValuePair<string, double>>();
        private int count;

        public ReadOnlyList<WorldEvent> Events => new(events, 0, count);

        public void Fill(Slot world, kinecue_event* from, int size)
        {
            int numberCount = 0;
            for (int at = 0; at < size; ++at) numberCount += (int)from[at].number_count;
            MakeRoom(ref events, size);
            MakeRoom(ref numbers, numberCount);

            int used = 0;
            for (int at = 0; at < size; ++at)
            {
                var own = Numbers.Copy(from[at].numbers, (int)from[at].number_count, numbers, used);
                events[at] = new WorldEvent(world, from + at, own);
                used += own.Count;
            }
            count = size;
        }

        private static void MakeRoom<T>(ref T[] array, int size)
        {
            if (array.Length < size) array = new T[Math.Max(size, 2 * array.Length)];
        }
    }
}
