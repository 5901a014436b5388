#nullable enable
using System;
using System.Linq;
using Kinecue.Interop;
using static Kinecue.Interop.Native;

namespace Kinecue
{
    /// <summary>One clock, and everything that runs on it. Use it from one thread at a time.</summary>
    /// <remarks>
    /// An unknown name or a bad value changes nothing, and reports a <see cref="WorldEventType.Error"/>. If a host
    /// function or a backend throws, the call that ran it goes on to its end, and then throws the first such exception.
    /// Dispose of every world. It has no finalizer, since that would call the game's backends on another thread.
    /// </remarks>
    public sealed unsafe partial class World : IDisposable
    {
        private readonly Contexts contexts = new Contexts();
        private readonly EventBuffer events = new EventBuffer();
        private readonly EventBuffer pendingEvents = new EventBuffer();
        private bool areEventsCurrent;
        private bool isDisposed;

        /// <summary>With no library, a world has only MoveTo and MoveBy to play.</summary>
        public World(Library? library = null, WorldOptions? options = null)
        {
            try
            {
                kinecue_world_options raw = Describe(options ?? new WorldOptions());
                Slot = kinecue_world_create(library?.Slot ?? default, &raw);
                GC.KeepAlive(library);
                Call.End();
            }
            catch
            {
                // The game never gets this world, so it could not dispose of the objects made so far.
                Dispose();
                throw;
            }
        }

        /// <summary>The release of the native library, such as "0.1.0".</summary>
        public static string NativeVersion => Strings.Share(kinecue_version());

        /// <summary>True until it is disposed of.</summary>
        public bool IsAlive => kinecue_world_is_alive(Slot) != 0;
        /// <summary>The unscaled clock, in seconds. In a callback, the time of its cause.</summary>
        public double Now => kinecue_world_now(Slot);
        /// <summary>The clock that runs at the world's time scale.</summary>
        public double ScaledNow => kinecue_world_scaled_now(Slot);
        /// <summary>0 is a pause, and 1 is normal speed.</summary>
        public double TimeScale => kinecue_world_time_scale(Slot);

        /// <summary>
        /// What happened up to the end of the last update, in order. You may call the world as you read. The next batch
        /// overwrites the list.
        /// </summary>
        public ReadOnlyList<WorldEvent> Events
        {
            get
            {
                if (areEventsCurrent) return events.Events;
                nuint count = 0;
                kinecue_event* raw = kinecue_world_events(Slot, (nuint)sizeof(kinecue_event), &count);
                events.Fill(Slot, raw, (int)count);
                // A callback may be part of an update, which has yet to end the batch.
                areEventsCurrent = !Call.Current.IsInCallback;
                return events.Events;
            }
        }

        internal Slot Slot { get; }

        /// <summary>What has happened since, and will lead the next batch. The next call overwrites the list.</summary>
        public ReadOnlyList<WorldEvent> GetPendingEvents()
        {
            nuint count = 0;
            kinecue_event* raw = kinecue_world_pending_events(Slot, (nuint)sizeof(kinecue_event), &count);
            pendingEvents.Fill(Slot, raw, (int)count);
            return pendingEvents.Events;
        }

        /// <summary>Sets the types of event that are not reported, in place of those muted before.</summary>
        public void MuteEvents(params WorldEventType[] types) => kinecue_world_mute_events(Slot, Pack.Mask(types));

        /// <summary>Moves the clock on by up to an hour, writes every moving value, and ends the batch.</summary>
        public void Update(double seconds)
        {
            areEventsCurrent = false;
            kinecue_world_update(Slot, seconds);
            Call.End();
        }

        /// <summary>From 0 to 1,000.</summary>
        public bool SetTimeScale(double scale) => Call.Succeeded(kinecue_world_set_time_scale(Slot, scale));

        /// <summary>
        /// The playbacks that match every argument that is given. With none it has none, so that an empty name never
        /// selects everything.
        /// </summary>
        public Selection Select(string? tween = null, string? tag = null, Target? target = null)
        {
            // To C a null target means any target, but here it must match nothing.
            Slot slot = target is not Target given ? default : given.IsNull ? Slot.Dead : given.In(Slot);
            return new Selection(Slot, tween, tag, slot, everything: false);
        }

        /// <summary>Every playback.</summary>
        public Selection SelectAll() => new Selection(Slot, null, null, default, everything: true);

        /// <summary>Supplies an ease that the data lists under <c>host.eases</c>. It must not call the world.</summary>
        public bool SetEase(string name, Func<float, float> ease)
        {
            void* context = ContextOf(ease ?? throw new ArgumentNullException(nameof(ease)));
            return Call.Succeeded(kinecue_set_ease(Slot, Call.Begin().Text(name), Callbacks.Ease, context));
        }

        /// <summary>
        /// Sets the function for a name in <c>host.actions</c>; null removes it. It runs at its tick, and may call
        /// anything but update, save, restore, hash, reload, take a checkpoint and roll back.
        /// </summary>
        public bool SetAction(string name, HostAction? action) => Call.Succeeded(kinecue_set_action(
            Slot, Call.Begin().Text(name), action is null ? null : Callbacks.Action, ContextOf(action)));

        /// <summary>The same for a name in <c>host.guards</c>. A guard without a function is false.</summary>
        public bool SetGuard(string name, HostGuard? guard) => Call.Succeeded(kinecue_set_guard(
            Slot, Call.Begin().Text(name), guard is null ? null : Callbacks.Guard, ContextOf(guard)));

        /// <summary>
        /// Destroys the backends' objects and lets go of the game's functions. From then on the world and its handles
        /// do nothing. From a callback, the outermost call first goes on to its end, with any further callbacks.
        /// </summary>
        public void Dispose()
        {
            if (isDisposed) return;
            isDisposed = true;
            areEventsCurrent = false;
            if (!Slot.IsNull) kinecue_world_destroy(Slot);
            Call.Current.FreeAfterOutermostCall(contexts);
            Call.End();
        }

        private void* ContextOf(Delegate? function) => function is null || isDisposed ? null : contexts.Add(function);

        private kinecue_world_options Describe(WorldOptions options)
        {
            var given = options.Backends.ToArray();
            var backends = Call.Begin().Take<kinecue_backend>(given.Length);
            for (int at = 0; at < given.Length; ++at)
            {
                IEffectBackend backend =
                    given[at].Value ?? throw new ArgumentException("A backend is null.", nameof(options));
                backends[at] = new kinecue_backend
                {
                    struct_size = (nuint)sizeof(kinecue_backend),
                    change_size = (nuint)sizeof(kinecue_change),
                    context = contexts.Add(new BackendContext(this, backend)),
                    create = Callbacks.Create,
                    apply = Callbacks.Apply,
                    length = Callbacks.Length,
                    res_type = given[at].Key,
                };
            }
            return new kinecue_world_options
            {
                struct_size = (nuint)sizeof(kinecue_world_options),
                backends = backends,
                backend_count = (nuint)given.Length,
                seed = options.Seed,
                muted_events = Pack.Mask(options.MutedEvents),
                target_capacity = Pack.Count(options.TargetCapacity, nameof(options.TargetCapacity)),
                playback_capacity = Pack.Count(options.PlaybackCapacity, nameof(options.PlaybackCapacity)),
                machine_capacity = Pack.Count(options.MachineCapacity, nameof(options.MachineCapacity)),
                effect_capacity = Pack.Count(options.EffectCapacity, nameof(options.EffectCapacity)),
                event_capacity = Pack.Count(options.EventCapacity, nameof(options.EventCapacity)),
                skip_prewarm = Pack.Bool(!options.Prewarm),
            };
        }
    }
}
