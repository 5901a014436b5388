// The structs of kinecue.h, under their C names. A C bool is a byte here, since .NET would marshal a bool as four.
#nullable enable
#pragma warning disable CS0649 // The C library fills many of these fields.

namespace Kinecue.Interop
{
    // These stand for C arrays. System.Numerics would not do: a runtime may align its types for SIMD.
    internal struct Floats3 { public float X, Y, Z; }
    internal struct Floats4 { public float X, Y, Z, W; }
    internal struct Doubles4 { public double X, Y, Z, W; }

    internal struct kinecue_value
    {
        public uint count;
        public Doubles4 numbers;
    }

    internal unsafe struct kinecue_parameter
    {
        public byte* name;
        public kinecue_value value;
    }

    internal unsafe struct kinecue_role
    {
        public byte* name;
        public Slot target;
    }

    internal unsafe struct kinecue_number
    {
        public byte* name;
        public double value;
    }

    internal unsafe struct kinecue_buffer
    {
        public byte* name;
        public void* bytes;
        public nuint size;
    }

    internal unsafe struct kinecue_load_options
    {
        public nuint struct_size;
        public byte* assets;
    }

    internal unsafe struct kinecue_diagnostic
    {
        public nuint struct_size;
        public byte* code, message, hint, file;
        public uint line, column, length;
        public byte is_error;
    }

    internal unsafe struct kinecue_cell
    {
        public nuint struct_size;
        public byte* text;
        public kinecue_value value;
        public long integer;
    }

    internal struct kinecue_pose
    {
        public Floats3 position;
        public Floats4 orientation;
        public Floats3 scale;
        public Floats4 color;
        public float opacity;
    }

    internal unsafe struct kinecue_effect_row
    {
        public byte* id, name, file_path, group;
        public int res_type;
        public uint repeat_count;
        public Slot library;
    }

    internal enum ChangeType : uint { SetInstance, Start, Move, SetSpeed, Stop, Recycle, Destroy }

    internal struct kinecue_change
    {
        public ulong @object;
        public double number;
        public Slot instance;
        public uint type;
        public kinecue_pose pose;
    }

    internal unsafe struct kinecue_backend
    {
        public nuint struct_size, change_size;
        public void* context, create, apply, length;
        public int res_type;
    }

    internal unsafe struct kinecue_world_options
    {
        public nuint struct_size;
        public kinecue_backend* backends;
        public nuint backend_count;
        public ulong seed;
        public uint muted_events;
        public uint target_capacity, playback_capacity, machine_capacity, effect_capacity, event_capacity;
        public byte skip_prewarm;
    }

    internal unsafe struct kinecue_event
    {
        public double time;
        public ulong user_value, name_hash;
        public byte* name, message;
        public kinecue_number* numbers;
        public nuint number_count;
        public uint type, reason;
        public Slot target, playback, machine, effect, instance;
        public Floats3 position;
    }

    internal unsafe struct kinecue_play_options
    {
        public nuint struct_size;
        public kinecue_parameter* parameters;
        public nuint parameter_count;
        public kinecue_role* roles;
        public nuint role_count;
        public byte** tags;
        public nuint tag_count;
        public double speed, delay;
        public byte keep, exact_speed;
    }

    internal unsafe struct kinecue_move_options
    {
        public nuint struct_size;
        public byte* ease, name;
        public byte** tags;
        public nuint tag_count;
        public double speed, delay;
        public byte keep, exact_speed, unscaled;
    }

    internal unsafe struct kinecue_selection
    {
        public nuint struct_size;
        public byte* tween, tag;
        public Slot target;
        public byte everything;
    }

    internal unsafe struct kinecue_variable
    {
        public byte* name;
        public double value;
        public byte is_boolean;
    }

    internal unsafe struct kinecue_start_options
    {
        public nuint struct_size;
        public kinecue_variable* variables;
        public nuint variable_count;
        public kinecue_role* roles;
        public nuint role_count;
    }

    internal unsafe struct kinecue_host_call
    {
        public Slot world, machine, target;
        public kinecue_number* numbers;
        public nuint number_count;
    }

    internal unsafe struct kinecue_spawn_options
    {
        public nuint struct_size;
        public kinecue_parameter* parameters;
        public nuint parameter_count;
        public kinecue_role* roles;
        public nuint role_count;
        public ulong user_value;
        public kinecue_value scale;
        public Slot parent;
        public Floats3 position;
        public Floats4 orientation;
    }

    internal struct kinecue_pool_counters
    {
        public nuint struct_size;
        public ulong created, stolen, rejected;
        public uint live, free, peak;
    }
}
