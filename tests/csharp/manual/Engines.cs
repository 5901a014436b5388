// As much of Unity and of Godot as the manual's snippets name. They are compiled against these, and never run.

namespace UnityEngine
{
    public struct Vector3 { public float x, y, z; }
    public class Transform { public Vector3 localScale { get; set; } }
    public class MonoBehaviour { public Transform transform { get; } }
    public class TextAsset { public byte[] bytes { get; } }
    public static class Time { public static float deltaTime { get; } }
}

namespace Godot
{
    public struct Vector3 { public float X, Y, Z; }
    public static class FileAccess { public static byte[] GetFileAsBytes(string path) => System.Array.Empty<byte>(); }

    public class Node3D
    {
        public Vector3 Scale { get; set; }
        public virtual void _EnterTree() { }
        public virtual void _Process(double delta) { }
        public virtual void _ExitTree() { }
    }
}
