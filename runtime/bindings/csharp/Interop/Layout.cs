#nullable enable
using System;
using System.Reflection;

namespace Kinecue.Interop
{
    /// <summary>Which type of property a game's own type can hold, judged once by its fields.</summary>
    internal static unsafe class Layout<T> where T : unmanaged
    {
        private static readonly PropertyType? Known = Classify();

        /// <summary>Four floats count as a vec4.</summary>
        public static PropertyType Type => Known ?? throw new NotSupportedException(
            $"{typeof(T)} cannot hold a property. Use float, int, bool, or a struct of one to four floats.");

        /// <summary>Four floats are also a quat or a colour, if that is what the property is.</summary>
        public static uint TypeFor(Slot world, byte* property)
        {
            if (Type != PropertyType.Vec4) return (uint)Type;
            var actual = (PropertyType)Native.kinecue_property_type(world, property);
            return (uint)(actual is PropertyType.Quat or PropertyType.Color ? actual : PropertyType.Vec4);
        }

        private static PropertyType? Classify()
        {
            if (typeof(T) == typeof(int)) return PropertyType.Int;
            if (typeof(T) == typeof(bool)) return PropertyType.Bool;
            // The size alone would take a double for a vec2, and a vector of ints for one of floats.
            if (CountFloats(typeof(T)) * sizeof(float) != sizeof(T)) return null;
            return (sizeof(T) / sizeof(float)) switch
            {
                1 => PropertyType.Float,
                2 => PropertyType.Vec2,
                3 => PropertyType.Vec3,
                4 => PropertyType.Vec4,
                _ => null,
            };
        }

        private static int CountFloats(Type type)
        {
            if (type.IsPrimitive) return type == typeof(float) ? 1 : 0;
            int count = 0;
            const BindingFlags stored = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
            foreach (FieldInfo field in type.GetFields(stored)) count += CountFloats(field.FieldType);
            return count;
        }
    }
}
