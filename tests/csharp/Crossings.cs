using System;
using System.Runtime.InteropServices;

namespace Kinecue.Tests
{
    /// <summary>Counts how often a frame crosses the boundary. It runs on native/counter.c.</summary>
    internal static class Crossings
    {
        public static int Run()
        {
            ulong few = OfOneFrame(10);
            ulong many = OfOneFrame(10_000);
            Console.WriteLine($"{few} crossings with 10 moving things, and {many} with 10,000");
            // The update, the backend's batch, the events, two reads, and the type of the property of four floats.
            return few == 6 && many == 6 ? 0 : 1;
        }

        private static ulong OfOneFrame(int size)
        {
            using var crowd = new Crowd(size);
            crowd.PlayFrame();
            ulong before = Count();
            crowd.PlayFrame();
            return Count() - before;
        }

        [DllImport("kinecue_c", EntryPoint = "kinecue_test_crossings", CallingConvention = CallingConvention.Cdecl)]
        private static extern ulong Count();
    }
}
