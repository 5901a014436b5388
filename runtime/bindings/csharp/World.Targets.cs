// A world's targets and properties.
#nullable enable
using System;
using System.Runtime.InteropServices;
using Kinecue.Interop;
using static Kinecue.Interop.Native;

namespace Kinecue
{
    public sealed unsafe partial class World
    {
        /// <summary>The live targets, the instances of effects among them.</summary>
        public int TargetCount => (int)kinecue_targets_count(Slot);

        /// <summary>Makes a target. The user value is the game's to use, such as for an entity's id.</summary>
        public Target CreateTarget(ulong userValue = 0) => new Target(Slot, kinecue_target_create(Slot, userValue));

        /// <summary>Adds a property to every target, as <c>properties:</c> does in data.</summary>
        public bool DeclareProperty(string name, PropertyType type, Value initial = default) =>
            Call.Succeeded(kinecue_property_declare(Slot, Call.Begin().Text(name), (uint)type, initial.Raw));

        /// <summary>The type of a property. One component, such as "position.x", is a float.</summary>
        public PropertyType GetPropertyType(string name) =>
            (PropertyType)kinecue_property_type(Slot, Call.Begin().Text(name));

        /// <summary>Gets one property of many targets. The value for a stale target is left as it is.</summary>
        /// <typeparam name="T">
        /// A float, an int, a bool, or any struct of as many floats as the property has, such as an engine's vector.
        /// </typeparam>
        /// <exception cref="ArgumentException">The spans differ in length.</exception>
        public bool Read<T>(string property, ReadOnlySpan<Target> targets, Span<T> values) where T : unmanaged
        {
            nuint count = CountOf<T>(targets, values);
            Scratch scratch = Call.Begin();
            byte* name = scratch.Text(property);
            fixed (T* into = values)
            {
                return Call.Succeeded(kinecue_targets_read(
                    Slot, name, Layout<T>.TypeFor(Slot, name), scratch.Targets(targets, Slot), count, into));
            }
        }

        /// <summary>Sets one property of many targets. False if a value is refused; the others are still set.</summary>
        /// <typeparam name="T">As for <see cref="Read"/>.</typeparam>
        /// <exception cref="ArgumentException">The spans differ in length.</exception>
        public bool Write<T>(string property, ReadOnlySpan<Target> targets, ReadOnlySpan<T> values) where T : unmanaged
        {
            nuint count = CountOf(targets, values);
            Scratch scratch = Call.Begin();
            byte* name = scratch.Text(property);
            fixed (T* from = &MemoryMarshal.GetReference(values))
            {
                return Call.Succeeded(kinecue_targets_write(
                    Slot, name, Layout<T>.TypeFor(Slot, name), scratch.Targets(targets, Slot), count, from));
            }
        }

        private static nuint CountOf<T>(ReadOnlySpan<Target> targets, ReadOnlySpan<T> values) =>
            targets.Length == values.Length
                ? (nuint)targets.Length
                : throw new ArgumentException($"{targets.Length} targets cannot have {values.Length} values.");
    }
}
