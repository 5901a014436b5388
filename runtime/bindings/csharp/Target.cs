#nullable enable
using System;
using Kinecue.Interop;
using static Kinecue.Interop.Native;

namespace Kinecue
{
    /// <summary>
    /// A thing that tweens move, machines run on and effects attach to. A call on a null or stale one does nothing, and
    /// gives false, zero or a null handle.
    /// </summary>
    public readonly unsafe struct Target : IEquatable<Target>
    {
        private readonly Handle handle;

        internal Target(Slot world, Slot slot) => handle = new Handle(world, slot);

        /// <summary>The target with this <see cref="Id"/>, in a world that has restored a snapshot of it.</summary>
        public Target(World world, ulong id) : this(world.Slot, new Slot(id)) { }

        /// <summary>A number to store beside a snapshot. It is 0 for a null target.</summary>
        public ulong Id => handle.Slot.Bits;
        /// <summary>True for the default target, which is also what a refused call gives.</summary>
        public bool IsNull => handle.Slot.IsNull;
        /// <summary>True until it is destroyed, or its world is disposed of.</summary>
        public bool IsAlive => kinecue_target_is_alive(handle.World, handle.Slot) != 0;
        /// <summary>The game's to use, such as for an entity's id. Events carry it.</summary>
        public ulong UserValue => kinecue_target_user_value(handle.World, handle.Slot);
        /// <summary>It scales the time of the target's playbacks, machines and attached effects.</summary>
        public double TimeScale => kinecue_target_time_scale(handle.World, handle.Slot);

        /// <summary>Replaces its <see cref="UserValue"/>.</summary>
        public bool SetUserValue(ulong value) =>
            Call.Succeeded(kinecue_target_set_user_value(handle.World, handle.Slot, value));

        /// <summary>From 0 to 1,000.</summary>
        public bool SetTimeScale(double scale) =>
            Call.Succeeded(kinecue_target_set_time_scale(handle.World, handle.Slot, scale));

        /// <summary>Unbinds it, stops its machines, then its playbacks, then orphans its effects.</summary>
        public bool Destroy() => Call.Succeeded(kinecue_target_destroy(handle.World, handle.Slot));

        /// <summary>What a property, or a component such as "position.x", shows now.</summary>
        public Value Get(string property) =>
            new Value(Call.End(kinecue_target_get(handle.World, handle.Slot, Call.Begin().Text(property))));

        /// <summary>The same in the game's own type, as <see cref="World.Read"/> gives it.</summary>
        public T Get<T>(string property) where T : unmanaged
        {
            byte* name = Call.Begin().Text(property);
            Slot slot = handle.Slot;
            T value = default;
            Call.End(kinecue_targets_read(handle.World, name, Layout<T>.TypeFor(handle.World, name), &slot, 1, &value));
            return value;
        }

        /// <summary>Replaces a property's base. Offsets stay on top of it.</summary>
        public bool Set(string property, Value value) =>
            Call.Succeeded(kinecue_target_set(handle.World, handle.Slot, Call.Begin().Text(property), value.Raw));

        /// <summary>Adds to a property's base.</summary>
        public bool Shift(string property, Value amount) =>
            Call.Succeeded(kinecue_target_shift(handle.World, handle.Slot, Call.Begin().Text(property), amount.Raw));

        /// <summary>
        /// From now on the property lives at <paramref name="memory"/>, and starts from the value there. The memory
        /// must be unmanaged or pinned until the property is unbound, or the target or the world ends.
        /// </summary>
        public bool Bind<T>(string property, T* memory, OnWrite onWrite = OnWrite.Shift) where T : unmanaged
        {
            byte* name = Call.Begin().Text(property);
            uint type = Layout<T>.TypeFor(handle.World, name);
            return Call.Succeeded(kinecue_target_bind(handle.World, handle.Slot, name, type, memory, (uint)onWrite));
        }

        /// <summary>The world keeps the property again, from its present value. False if it was not bound.</summary>
        public bool Unbind(string property) =>
            Call.Succeeded(kinecue_target_unbind(handle.World, handle.Slot, Call.Begin().Text(property)));

        /// <summary>Plays one of the data's tweens on it. What is due at time 0 happens inside this call.</summary>
        public Playback Play(string tween, in PlayOptions options = default)
        {
            Scratch scratch = Call.Begin();
            var raw = new kinecue_play_options
            {
                struct_size = (nuint)sizeof(kinecue_play_options),
                parameters = scratch.Parameters(options.With),
                parameter_count = (nuint)options.With.Count,
                roles = scratch.Roles(options.Roles, handle.World),
                role_count = (nuint)options.Roles.Count,
                tags = scratch.Tags(options.Tags),
                tag_count = (nuint)options.Tags.Count,
                speed = options.Speed ?? 1,
                exact_speed = 1,
                delay = options.Delay,
                keep = Pack.Bool(options.Keep),
            };
            Slot playback = kinecue_play(handle.World, scratch.Text(tween), handle.Slot, &raw);
            return new Playback(handle.World, Call.End(playback));
        }

        /// <summary>Moves a property, or one component, to a value. The ease is linear by default.</summary>
        public Playback MoveTo(
            string property, Value value, double seconds, string? ease = null, in MoveOptions options = default) =>
            Move(isOffset: false, property, value, seconds, ease, options);

        /// <summary>Adds an amount to a property, on top of whatever else moves it.</summary>
        public Playback MoveBy(
            string property, Value amount, double seconds, string? ease = null, in MoveOptions options = default) =>
            Move(isOffset: true, property, amount, seconds, ease, options);

        /// <summary>Starts one of the data's machines on it.</summary>
        public Machine StartMachine(string machine, in StartOptions options = default)
        {
            Scratch scratch = Call.Begin();
            var raw = new kinecue_start_options
            {
                struct_size = (nuint)sizeof(kinecue_start_options),
                variables = scratch.Variables(options.With),
                variable_count = (nuint)options.With.Count,
                roles = scratch.Roles(options.Roles, handle.World),
                role_count = (nuint)options.Roles.Count,
            };
            Slot started = kinecue_machine_start(handle.World, scratch.Text(machine), handle.Slot, &raw);
            return new Machine(handle.World, Call.End(started));
        }

        internal Slot In(Slot world) => handle.In(world);

        private Playback Move(
            bool isOffset, string property, Value value, double seconds, string? ease, in MoveOptions options)
        {
            Scratch scratch = Call.Begin();
            var raw = new kinecue_move_options
            {
                struct_size = (nuint)sizeof(kinecue_move_options),
                ease = scratch.Text(ease),
                name = scratch.Text(options.Name),
                tags = scratch.Tags(options.Tags),
                tag_count = (nuint)options.Tags.Count,
                speed = options.Speed ?? 1,
                exact_speed = 1,
                delay = options.Delay,
                keep = Pack.Bool(options.Keep),
                unscaled = Pack.Bool(options.Unscaled),
            };
            Slot playback = isOffset
                ? kinecue_move_by(handle.World, handle.Slot, scratch.Text(property), value.Raw, seconds, &raw)
                : kinecue_move_to(handle.World, handle.Slot, scratch.Text(property), value.Raw, seconds, &raw);
            return new Playback(handle.World, Call.End(playback));
        }

        /// <summary>Whether they are the same target.</summary>
        public static bool operator ==(Target left, Target right) => left.Equals(right);
        /// <summary>Whether they are different targets.</summary>
        public static bool operator !=(Target left, Target right) => !left.Equals(right);
        /// <inheritdoc/>
        public bool Equals(Target other) => handle.Is(other.handle);
        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Target other && Equals(other);
        /// <inheritdoc/>
        public override int GetHashCode() => handle.Hash();
    }
}
