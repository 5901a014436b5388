#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;

namespace Kinecue
{
    /// <summary>
    /// A view of items that the world owns and will overwrite. Indexing it and <c>foreach</c> allocate nothing. Unlike
    /// a span, it also works in a coroutine and with LINQ.
    /// </summary>
    public readonly struct ReadOnlyList<T> : IReadOnlyList<T>
    {
        private readonly T[] array;
        private readonly int start;

        internal ReadOnlyList(T[] array, int start, int count) =>
            (this.array, this.start, Count) = (array, start, count);

        /// <inheritdoc/>
        public int Count { get; }

        /// <summary>The item at this place, counted from 0.</summary>
        public ref readonly T this[int index]
        {
            get
            {
                if ((uint)index >= (uint)Count) throw new ArgumentOutOfRangeException(nameof(index));
                return ref array[start + index];
            }
        }

        T IReadOnlyList<T>.this[int index] => this[index];

        /// <summary>For <c>foreach</c>.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator()
        {
            for (int at = 0; at < Count; ++at) yield return this[at];
        }

        IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable<T>)this).GetEnumerator();

        /// <summary>For <c>foreach</c>.</summary>
        public struct Enumerator
        {
            private readonly ReadOnlyList<T> list;
            private int at;

            internal Enumerator(ReadOnlyList<T> list) => (this.list, at) = (list, -1);

            /// <summary>The item that it has reached.</summary>
            public readonly ref readonly T Current => ref list[at];

            /// <summary>False at the end.</summary>
            public bool MoveNext() => ++at < list.Count;
        }
    }
}
