#nullable enable
using System.Collections.Generic;
using Kinecue.Interop;

namespace Kinecue
{
    /// <summary>The function for a name in <c>host.actions</c>.</summary>
    public delegate void HostAction(HostCall call);

    /// <summary>The function for a name in <c>host.guards</c>.</summary>
    public delegate bool HostGuard(HostCall call);

    /// <summary>What a host action or a host guard is told. It lasts until that returns.</summary>
    public readonly ref struct HostCall
    {
        internal unsafe HostCall(kinecue_host_call* raw, ReadOnlyList<KeyValuePair<string, double>> numbers)
        {
            Machine = new Machine(raw->world, raw->machine);
            Target = new Target(raw->world, raw->target);
            Numbers = numbers;
        }

        /// <summary>The machine that calls.</summary>
        public Machine Machine { get; }
        /// <summary>That machine's target.</summary>
        public Target Target { get; }
        /// <summary>What the <c>call</c> action's <c>with</c> gave; for a guard, what came with the event.</summary>
        public ReadOnlyList<KeyValuePair<string, double>> Numbers { get; }

        /// <summary>The number of that name, or 0.</summary>
        public double Number(string name) => Interop.Numbers.Find(Numbers, name);
    }
}
