#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Kinecue.Interop
{
    /// <summary>
    /// The objects that one world's callbacks lead to. They are held until the world ends, because a rollback can bring
    /// back a function that was replaced.
    /// </summary>
    internal sealed unsafe class Contexts
    {
        // Equal delegates share an entry, so setting the same function again and again holds nothing more.
        private readonly Dictionary<object, GCHandle> handles = new Dictionary<object, GCHandle>();

        public static T Find<T>(void* context) => (T)GCHandle.FromIntPtr((IntPtr)context).Target!;

        public void* Add(object target)
        {
            if (!handles.TryGetValue(target, out GCHandle handle)) handles.Add(target, handle = GCHandle.Alloc(target));
            return (void*)GCHandle.ToIntPtr(handle);
        }

        public void Free()
        {
            foreach (GCHandle handle in handles.Values) handle.Free();
            handles.Clear();
        }
    }
}
