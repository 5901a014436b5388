#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;

namespace Kinecue
{
    /// <summary>
    /// Names with their values, written as <c>{ { "damage", 2 }, { "stun", 0.5 } }</c>. Up to four take no allocation.
    /// It is a value: adding to a copy leaves the original alone.
    /// </summary>
    public struct NamedList<T> : IReadOnlyList<KeyValuePair<string, T>>
    {
        private const int InPlace = 4;

        private KeyValuePair<string, T> first, second, third, fourth;
        private List<KeyValuePair<string, T>>? rest;

        /// <inheritdoc/>
        public int Count { readonly get; private set; }

        /// <inheritdoc/>
        public readonly KeyValuePair<string, T> this[int index] => index switch
        {
            _ when (uint)index >= (uint)Count => throw new ArgumentOutOfRangeException(nameof(index)),
            0 => first,
            1 => second,
            2 => third,
            3 => fourth,
            _ => rest![index - InPlace],
        };

        /// <summary>Adds to its end. A list role is added once for each member.</summary>
        public void Add(string name, T value)
        {
            var item = new KeyValuePair<string, T>(name, value);
            switch (Count)
            {
                case 0: first = item; break;
                case 1: second = item; break;
                case 2: third = item; break;
                case 3: fourth = item; break;
                default:
                    rest ??= new List<KeyValuePair<string, T>>();
                    // Copies share this list, and one of them may have added to it since.
                    if (rest.Count != Count - InPlace) rest = rest.GetRange(0, Count - InPlace);
                    rest.Add(item);
                    break;
            }
            ++Count;
        }

        /// <inheritdoc/>
        public readonly IEnumerator<KeyValuePair<string, T>> GetEnumerator()
        {
            for (int at = 0; at < Count; ++at) yield return this[at];
        }

        readonly IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    /// <summary>Tags, written as <c>{ "ui", "menu" }</c>. Up to four take no allocation.</summary>
    public struct TagList : IReadOnlyList<string>
    {
        private NamedList<bool> tags;

        /// <inheritdoc/>
        public readonly int Count => tags.Count;

        /// <inheritdoc/>
        public readonly string this[int index] => tags[index].Key;

        /// <summary>Adds to its end.</summary>
        public void Add(string tag) => tags.Add(tag, true);

        /// <inheritdoc/>
        public readonly IEnumerator<string> GetEnumerator()
        {
            foreach (KeyValuePair<string, bool> tag in tags) yield return tag.Key;
        }

        readonly IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
