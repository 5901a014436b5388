#nullable enable

namespace Kinecue
{
#pragma warning disable CA1720 // These are the data format's words for its types.
    /// <summary>The type of a property.</summary>
    public enum PropertyType
    {
        /// <summary>There is no such property.</summary>
        None,
        /// <summary>A <c>float</c>.</summary>
        Float,
        /// <summary>An <c>int</c>.</summary>
        Int,
        /// <summary>Two floats.</summary>
        Vec2,
        /// <summary>Three floats.</summary>
        Vec3,
        /// <summary>Four floats.</summary>
        Vec4,
        /// <summary>Four floats: x, y, z, w.</summary>
        Quat,
        /// <summary>Four floats: red, green, blue, alpha.</summary>
        Color,
        /// <summary>A <c>bool</c>.</summary>
        Bool,
    }
#pragma warning restore CA1720

    /// <summary>What it means when the game changes bound memory.</summary>
    public enum OnWrite
    {
        /// <summary>The difference is added to the base. For code that moves on from the value it finds.</summary>
        Shift,
        /// <summary>The new value is the base. For code that copies a value in, such as a body's position.</summary>
        Set,
    }
}
