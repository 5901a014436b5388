#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Kinecue.Interop
{
    /// <summary>Writes arguments as the C library takes them.</summary>
    internal static unsafe class Pack
    {
        public static byte Bool(bool value) => value ? (byte)1 : (byte)0;

        public static uint Count(int count, string name) =>
            count >= 0 ? (uint)count : throw new ArgumentOutOfRangeException(name, count, "It cannot be negative.");

        public static uint Mask(IEnumerable<WorldEventType> types)
        {
            uint mask = 0;
            foreach (WorldEventType type in types) mask |= (uint)type < 32 ? 1u << (int)type : 0;
            return mask;
        }

        public static kinecue_parameter* Parameters(this Scratch scratch, in NamedList<Value> list)
        {
            var items = scratch.Take<kinecue_parameter>(list.Count);
            for (int at = 0; at < list.Count; ++at)
            {
                (string name, Value value) = list[at];
                items[at] = new kinecue_parameter { name = scratch.Text(name), value = value.Raw };
            }
            return items;
        }

        public static kinecue_role* Roles(this Scratch scratch, in NamedList<Target> list, Slot world)
        {
            var items = scratch.Take<kinecue_role>(list.Count);
            for (int at = 0; at < list.Count; ++at)
            {
                (string name, Target target) = list[at];
                items[at] = new kinecue_role { name = scratch.Text(name), target = target.In(world) };
            }
            return items;
        }

        public static kinecue_number* Numbers(this Scratch scratch, in NamedList<double> list)
        {
            var items = scratch.Take<kinecue_number>(list.Count);
            for (int at = 0; at < list.Count; ++at)
            {
                items[at] = new kinecue_number { name = scratch.Text(list[at].Key), value = list[at].Value };
            }
            return items;
        }

        public static kinecue_variable* Variables(this Scratch scratch, in NamedList<VariableValue> list)
        {
            var items = scratch.Take<kinecue_variable>(list.Count);
            for (int at = 0; at < list.Count; ++at)
            {
                (string name, VariableValue value) = list[at];
                items[at].name = scratch.Text(name);
                items[at].value = value.Number;
                items[at].is_boolean = Bool(value.IsBoolean);
            }
            return items;
        }

        public static byte** Tags(this Scratch scratch, in TagList list)
        {
            var items = (byte**)scratch.Take<IntPtr>(list.Count);
            for (int at = 0; at < list.Count; ++at) items[at] = scratch.Text(list[at]);
            return items;
        }

        public static Slot* Targets(this Scratch scratch, ReadOnlySpan<Target> targets, Slot world)
        {
            Slot* items = scratch.Take<Slot>(targets.Length);
            // Debian's Mono cannot index or pin a ReadOnlySpan for a netstandard2.1 assembly, so none is, anywhere.
            fixed (Target* first = &MemoryMarshal.GetReference(targets))
            {
                for (int at = 0; at < targets.Length; ++at) items[at] = first[at].In(world);
            }
            return items;
        }
    }
}
