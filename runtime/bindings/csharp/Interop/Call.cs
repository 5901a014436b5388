#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;

namespace Kinecue.Interop
{
    /// <summary>
    /// One thread's calls into the C library. A call with text or lists starts with <see cref="Begin"/>, and one that
    /// may run the game's code goes through <see cref="End()"/>, which throws what that code threw.
    /// </summary>
    internal sealed class Call
    {
        [ThreadStatic] private static Call? current;

        private readonly Scratch scratch = new Scratch();
        private readonly List<Contexts> toFree = new List<Contexts>();
        private ExceptionDispatchInfo? thrown;
        private int callbackDepth;

        public static Call Current => current ??= new Call();

        public bool IsInCallback => callbackDepth > 0;

        public static Scratch Begin()
        {
            Scratch scratch = Current.scratch;
            scratch.Reset();
            return scratch;
        }

        public static void End()
        {
            Call call = Current;
            if (call.toFree.Count > 0 && !call.IsInCallback)
            {
                foreach (Contexts contexts in call.toFree) contexts.Free();
                call.toFree.Clear();
            }
            ExceptionDispatchInfo? thrown = call.thrown;
            call.thrown = null;
            thrown?.Throw();
        }

        public static T End<T>(T result)
        {
            End();
            return result;
        }

        public static bool Succeeded(byte result) => End(result) != 0;

        /// <summary>A world that is disposed of in a callback still calls its backends as it ends.</summary>
        public void FreeAfterOutermostCall(Contexts contexts) => toFree.Add(contexts);

        /// <summary>An exception must not unwind through C, so the first one waits here.</summary>
        public void Keep(Exception exception) => thrown ??= ExceptionDispatchInfo.Capture(exception);

        public CallbackScope EnterCallback() => new CallbackScope(this);

        /// <summary>Hides the outer call's arguments and exception from the calls that a callback makes.</summary>
        internal readonly ref struct CallbackScope
        {
            private readonly Call call;
            private readonly ExceptionDispatchInfo? outerThrown;
            private readonly int outerFloor;

            public CallbackScope(Call call)
            {
                this.call = call;
                outerThrown = call.thrown;
                outerFloor = call.scratch.Protect();
                call.thrown = null;
                ++call.callbackDepth;
            }

            public void Dispose()
            {
                --call.callbackDepth;
                call.thrown = outerThrown ?? call.thrown;
                call.scratch.Unprotect(outerFloor);
            }
        }
    }
}
