#nullable enable
using System;
using System.Globalization;
using System.Linq;
using System.Numerics;
using Kinecue.Interop;

namespace Kinecue
{
    /// <summary>
    /// One to four numbers, read as the data reads them: one fills every component of a vector, a shorter list leaves
    /// the other components alone, and three for a quat are Euler degrees. A bool is 0 or 1.
    /// </summary>
    public readonly struct Value : IEquatable<Value>
    {
        internal readonly kinecue_value Raw;

        internal Value(kinecue_value raw) => Raw = raw;

        private Value(uint count, double x, double y, double z, double w) =>
            Raw = new kinecue_value { count = count, numbers = new Doubles4 { X = x, Y = y, Z = z, W = w } };

        /// <summary>One number.</summary>
        public Value(double x) : this(1, x, 0, 0, 0) { }
        /// <summary>Two numbers.</summary>
        public Value(double x, double y) : this(2, x, y, 0, 0) { }
        /// <summary>Three numbers.</summary>
        public Value(double x, double y, double z) : this(3, x, y, z, 0) { }
        /// <summary>Four numbers.</summary>
        public Value(double x, double y, double z, double w) : this(4, x, y, z, w) { }

        /// <summary>How many numbers it has. The default value has none.</summary>
        public int Count => (int)Raw.count;
        /// <summary>The first number.</summary>
        public double X => Raw.numbers.X;
        /// <summary>The second number, or 0.</summary>
        public double Y => Raw.numbers.Y;
        /// <summary>The third number, or 0.</summary>
        public double Z => Raw.numbers.Z;
        /// <summary>The fourth number, or 0.</summary>
        public double W => Raw.numbers.W;

        /// <summary>The numbers of an engine's own vector, quaternion or colour.</summary>
        /// <typeparam name="T">A float, an int, a bool, or any struct of one to four floats.</typeparam>
        public static unsafe Value From<T>(T value) where T : unmanaged
        {
            float* floats = (float*)&value;
            return Layout<T>.Type switch
            {
                PropertyType.Int => *(int*)&value,
                PropertyType.Bool => *(bool*)&value,
                PropertyType.Float => floats[0],
                PropertyType.Vec2 => new Value(floats[0], floats[1]),
                PropertyType.Vec3 => new Value(floats[0], floats[1], floats[2]),
                _ => new Value(floats[0], floats[1], floats[2], floats[3]),
            };
        }

        /// <summary>One number.</summary>
        public static implicit operator Value(double number) => new Value(number);
        /// <summary>0 or 1.</summary>
        public static implicit operator Value(bool flag) => new Value(flag ? 1 : 0);
        /// <summary>Two numbers.</summary>
        public static implicit operator Value(Vector2 vector) => new Value(vector.X, vector.Y);
        /// <summary>Three numbers.</summary>
        public static implicit operator Value(Vector3 vector) => new Value(vector.X, vector.Y, vector.Z);
        /// <summary>Four numbers.</summary>
        public static implicit operator Value(Vector4 vector) => new Value(vector.X, vector.Y, vector.Z, vector.W);
        /// <summary>Four numbers: x, y, z, w.</summary>
        public static implicit operator Value(Quaternion turn) => new Value(turn.X, turn.Y, turn.Z, turn.W);

        /// <summary>Whether they have the same numbers.</summary>
        public static bool operator ==(Value left, Value right) => left.Equals(right);
        /// <summary>Whether their numbers differ.</summary>
        public static bool operator !=(Value left, Value right) => !left.Equals(right);
        /// <inheritdoc/>
        public bool Equals(Value other) =>
            (Count, X, Y, Z, W).Equals((other.Count, other.X, other.Y, other.Z, other.W));
        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Value other && Equals(other);
        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Count, X, Y, Z, W);

        /// <summary>The numbers as data writes them, such as <c>2</c> or <c>[0, 1.5]</c>.</summary>
        public override string ToString()
        {
            var numbers = new[] { X, Y, Z, W }.Take(Count).Select(each => each.ToString(CultureInfo.InvariantCulture));
            return Count == 1 ? numbers.First() : $"[{string.Join(", ", numbers)}]";
        }
    }

    /// <summary>The value of a machine's variable: a number or a boolean.</summary>
    public readonly struct VariableValue
    {
        internal VariableValue(double number, bool isBoolean) => (Number, IsBoolean) = (number, isBoolean);

        /// <summary>0 or 1 for a boolean.</summary>
        public double Number { get; }
        /// <summary>False for a number.</summary>
        public bool IsBoolean { get; }

        /// <summary>A number.</summary>
        public static implicit operator VariableValue(double number) => new VariableValue(number, false);
        /// <summary>A boolean.</summary>
        public static implicit operator VariableValue(bool flag) => new VariableValue(flag ? 1 : 0, true);
    }
}
