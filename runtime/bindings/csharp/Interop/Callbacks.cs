#nullable enable
using System;
using System.Buffers;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Kinecue.Interop
{
    /// <summary>IL2CPP and Mono's ahead-of-time compiler know this attribute by its name, in any namespace.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>The context of a backend's callbacks.</summary>
    internal sealed class BackendContext
    {
        public BackendContext(World world, IEffectBackend backend) => (World, Backend) = (world, backend);

        public World World { get; }
        public IEffectBackend Backend { get; }
    }

    /// <summary>The functions that the C library calls. They are static, since IL2CPP can pass no others.</summary>
    internal static unsafe class Callbacks
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate float EaseFunction(void* context, float progress);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate void ActionFunction(void* context, kinecue_host_call* host);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate byte GuardFunction(void* context, kinecue_host_call* host);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate byte CreateFunction(void* context, kinecue_effect_row* row, ulong* handle);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate void ApplyFunction(void* context, kinecue_change* changes, nuint count);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate double LengthFunction(void* context, ulong handle);

        // A pointer is good only while its delegate lives.
        private static readonly List<Delegate> Delegates = new List<Delegate>();

        public static readonly void* Ease = PointerTo<EaseFunction>(OnEase);
        public static readonly void* Action = PointerTo<ActionFunction>(OnAction);
        public static readonly void* Guard = PointerTo<GuardFunction>(OnGuard);
        public static readonly void* Create = PointerTo<CreateFunction>(OnCreate);
        public static readonly void* Apply = PointerTo<ApplyFunction>(OnApply);
        public static readonly void* Length = PointerTo<LengthFunction>(OnLength);

        private static void* PointerTo<T>(T function) where T : Delegate
        {
            Delegates.Add(function);
            return (void*)Marshal.GetFunctionPointerForDelegate(function);
        }

        [MonoPInvokeCallback(typeof(EaseFunction))]
        private static float OnEase(void* context, float progress)
        {
            using var scope = Call.Current.EnterCallback();
            try
            {
                return Contexts.Find<Func<float, float>>(context)(progress);
            }
            catch (Exception exception)
            {
                Call.Current.Keep(exception);
                return progress;
            }
        }

        [MonoPInvokeCallback(typeof(ActionFunction))]
        private static void OnAction(void* context, kinecue_host_call* host) => OnGuard(context, host);

        [MonoPInvokeCallback(typeof(GuardFunction))]
        private static byte OnGuard(void* context, kinecue_host_call* host)
        {
            using var scope = Call.Current.EnterCallback();
            try
            {
                return Pack.Bool(RunHostFunction(Contexts.Find<Delegate>(context), host));
            }
            catch (Exception exception)
            {
                Call.Current.Keep(exception);
                return 0;
            }
        }

        private static bool RunHostFunction(Delegate function, kinecue_host_call* host)
        {
            // Host functions run inside one another, so each needs an array of its own.
            var pool = ArrayPool<KeyValuePair<string, double>>.Shared;
            KeyValuePair<string, double>[] array = pool.Rent((int)host->number_count);
            try
            {
                var call = new HostCall(host, Numbers.Copy(host->numbers, (int)host->number_count, array, 0));
                if (function is HostGuard guard) return guard(call);
                ((HostAction)function)(call);
                return true;
            }
            finally
            {
                pool.Return(array);
            }
        }

        [MonoPInvokeCallback(typeof(CreateFunction))]
        private static byte OnCreate(void* context, kinecue_effect_row* row, ulong* handle)
        {
            using var scope = Call.Current.EnterCallback();
            try
            {
                ulong? made = Contexts.Find<BackendContext>(context).Backend.Create(new EffectRow(row));
                *handle = made.GetValueOrDefault();
                return Pack.Bool(made.HasValue);
            }
            catch (Exception exception)
            {
                Call.Current.Keep(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(LengthFunction))]
        private static double OnLength(void* context, ulong handle)
        {
            using var scope = Call.Current.EnterCallback();
            try
            {
                return Contexts.Find<BackendContext>(context).Backend.Length(handle);
            }
            catch (Exception exception)
            {
                Call.Current.Keep(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(ApplyFunction))]
        private static void OnApply(void* context, kinecue_change* changes, nuint count)
        {
            Call call = Call.Current;
            var owner = Contexts.Find<BackendContext>(context);
            // The changes come only once, so one that throws must not cost the others theirs.
            for (kinecue_change* change = changes; change != changes + count; ++change)
            {
                using var scope = call.EnterCallback();
                try
                {
                    Deliver(change, owner.Backend, owner.World.Slot);
                }
                catch (Exception exception)
                {
                    call.Keep(exception);
                }
            }
        }

        private static void Deliver(kinecue_change* change, IEffectBackend backend, Slot world)
        {
            ulong handle = change->@object;
            switch ((ChangeType)change->type)
            {
                case ChangeType.SetInstance: backend.SetInstance(handle, new Effect(world, change->instance)); break;
                case ChangeType.Start: backend.Start(handle, new EffectPose(change->pose), change->number); break;
                case ChangeType.Move: backend.Move(handle, new EffectPose(change->pose)); break;
                case ChangeType.SetSpeed: backend.SetSpeed(handle, change->number); break;
                case ChangeType.Stop: backend.Stop(handle); break;
                case ChangeType.Recycle: backend.Recycle(handle); break;
                case ChangeType.Destroy: backend.Destroy(handle); break;
            }
        }
    }
}
