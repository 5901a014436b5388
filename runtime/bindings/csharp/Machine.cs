#nullable enable
using System;
using Kinecue.Interop;
using static Kinecue.Interop.Native;

namespace Kinecue
{
    /// <summary>
    /// A state machine that is running. A call that changes it runs to completion before it returns; from one of its
    /// own host functions, it is queued. A call on a null or stale one does nothing, and gives false, zero or "".
    /// </summary>
    public readonly unsafe struct Machine : IEquatable<Machine>
    {
        private readonly Handle handle;

        internal Machine(Slot world, Slot slot) => handle = new Handle(world, slot);

        /// <summary>The machine with this <see cref="Id"/>, in a world that has restored a snapshot of it.</summary>
        public Machine(World world, ulong id) : this(world.Slot, new Slot(id)) { }

        /// <summary>A number to store beside a snapshot. It is 0 for a null machine.</summary>
        public ulong Id => handle.Slot.Bits;
        /// <summary>True for the default machine, which is also what a refused call gives.</summary>
        public bool IsNull => handle.Slot.IsNull;
        /// <summary>True until it is stopped, also once it has finished.</summary>
        public bool IsAlive => kinecue_machine_is_alive(handle.World, handle.Slot) != 0;
        /// <summary>Whether it has reached a top-level <c>final</c> state.</summary>
        public bool IsFinished => kinecue_machine_is_finished(handle.World, handle.Slot) != 0;
        /// <summary>The target that it runs on.</summary>
        public Target Target => new Target(handle.World, kinecue_machine_target(handle.World, handle.Slot));
        /// <summary>The active state that has no children; with parallel regions, the first.</summary>
        public string State => Strings.Share(kinecue_machine_state(handle.World, handle.Slot));

        /// <summary>Tells it of an event, with any numbers. False if that is refused, or it has finished.</summary>
        public bool Send(string name, in NamedList<double> with = default)
        {
            Scratch scratch = Call.Begin();
            return Call.Succeeded(kinecue_machine_send(
                handle.World, handle.Slot, scratch.Text(name), scratch.Numbers(with), (nuint)with.Count));
        }

        /// <summary>A variable's value. A boolean's is 0 or 1.</summary>
        public double Get(string variable) =>
            kinecue_machine_get(handle.World, handle.Slot, Call.Begin().Text(variable));

        /// <summary>Assigns a variable, which keeps its type, then checks the rows that have no trigger.</summary>
        public bool Set(string variable, VariableValue value) => Set(new() { { variable, value } });

        /// <summary>Assigns them all before it checks the rows.</summary>
        public bool Set(in NamedList<VariableValue> variables) => Call.Succeeded(
            kinecue_machine_set(handle.World, handle.Slot, Call.Begin().Variables(variables), (nuint)variables.Count));

        /// <summary>Goes there without a row. If forced, it leaves and enters a state that is already active.</summary>
        public bool ChangeState(string state, bool force = false) => Call.Succeeded(
            kinecue_machine_change_state(handle.World, handle.Slot, Call.Begin().Text(state), Pack.Bool(force)));

        /// <summary>Leaves every active state, innermost first, and ends it.</summary>
        public bool Stop() => Call.Succeeded(kinecue_machine_stop(handle.World, handle.Slot));

        /// <summary>Whether the state is active, at any depth.</summary>
        public bool IsIn(string state) =>
            kinecue_machine_is_in(handle.World, handle.Slot, Call.Begin().Text(state)) != 0;

        /// <summary>How many seconds the state has been active, in the machine's own time; 0 if it is not.</summary>
        public double TimeIn(string state) =>
            kinecue_machine_time_in(handle.World, handle.Slot, Call.Begin().Text(state));

        /// <summary>Every active state that has no children, in a new array.</summary>
        public string[] GetStates()
        {
            nuint count = kinecue_machine_states(handle.World, handle.Slot, null, 0);
            var texts = (byte**)Call.Begin().Take<IntPtr>((int)count);
            nuint written = kinecue_machine_states(handle.World, handle.Slot, texts, count);
            return Strings.Share(texts, Math.Min((int)count, (int)written));
        }

        /// <summary>Every variable, in the order declared.</summary>
        public NamedList<VariableValue> GetVariables()
        {
            nuint count = kinecue_machine_variables(handle.World, handle.Slot, null, 0);
            var raw = Call.Begin().Take<kinecue_variable>((int)count);
            nuint written = kinecue_machine_variables(handle.World, handle.Slot, raw, count);
            var variables = new NamedList<VariableValue>();
            for (int at = 0; at < Math.Min((int)count, (int)written); ++at)
            {
                variables.Add(Strings.Share(raw[at].name), new VariableValue(raw[at].value, raw[at].is_boolean != 0));
            }
            return variables;
        }

        /// <summary>Whether they are the same machine.</summary>
        public static bool operator ==(Machine left, Machine right) => left.Equals(right);
        /// <summary>Whether they are different machines.</summary>
        public static bool operator !=(Machine left, Machine right) => !left.Equals(right);
        /// <inheritdoc/>
        public bool Equals(Machine other) => handle.Is(other.handle);
        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Machine other && Equals(other);
        /// <inheritdoc/>
        public override int GetHashCode() => handle.Hash();
    }
}
