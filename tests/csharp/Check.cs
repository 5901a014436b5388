using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Kinecue.Tests
{
    /// <summary>Each failure names its line, since a stack trace of optimised code may not.</summary>
    internal static class Check
    {
        public static void True(bool condition, [CallerLineNumber] int line = 0) => Equal(true, condition, line);

        public static void False(bool condition, [CallerLineNumber] int line = 0) => Equal(false, condition, line);

        public static void Equal<T>(T expected, T actual, [CallerLineNumber] int line = 0)
        {
            if (!EqualityComparer<T>.Default.Equals(expected, actual)) throw Failure(expected, actual, line);
        }

        public static void Near(double expected, double actual, [CallerLineNumber] int line = 0)
        {
            if (!(Math.Abs(expected - actual) < 1e-5)) throw Failure(expected, actual, line);
        }

        public static void Items<T>(IEnumerable<T> expected, IEnumerable<T> actual, [CallerLineNumber] int line = 0)
        {
            if (expected.SequenceEqual(actual)) return;
            throw Failure(string.Join("; ", expected), string.Join("; ", actual), line);
        }

        public static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                return exception;
            }
            throw Failure(typeof(T).Name, "no exception", line);
        }

        private static InvalidOperationException Failure(object? expected, object? actual, int line) =>
            new($"line {line}: expected <{expected}>, got <{actual}>");
    }
}
