#nullable enable
using System;
using System.Collections.Generic;

namespace Kinecue.Interop
{
    /// <summary>The named numbers of an event or of a host call.</summary>
    internal static unsafe class Numbers
    {
        public static void Copy(kinecue_number* from, Span<KeyValuePair<string, double>> into)
        {
            for (int at = 0; at < into.Length; ++at)
            {
                into[at] = new KeyValuePair<string, double>(Strings.Share(from[at].name), from[at].value);
            }
        }

        public static double Find(ReadOnlySpan<KeyValuePair<string, double>> numbers, string name)
        {
            foreach (KeyValuePair<string, double> number in numbers)
            {
                if (number.Key == name) return number.Value;
            }
            return 0;
        }
    }
}
