#nullable enable
using System.Collections.Generic;

namespace Kinecue.Interop
{
    /// <summary>The named numbers of an event or of a host call.</summary>
    internal static unsafe class Numbers
    {
        public static ReadOnlyList<KeyValuePair<string, double>> Copy(
            kinecue_number* from, int count, KeyValuePair<string, double>[] into, int start)
        {
            for (int at = 0; at < count; ++at)
            {
                into[start + at] = new KeyValuePair<string, double>(Strings.Share(from[at].name), from[at].value);
            }
            return new ReadOnlyList<KeyValuePair<string, double>>(into, start, count);
        }

        public static double Find(ReadOnlyList<KeyValuePair<string, double>> numbers, string name)
        {
            foreach (KeyValuePair<string, double> number in numbers)
            {
                if (number.Key == name) return number.Value;
            }
            return 0;
        }
    }
}
