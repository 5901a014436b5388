// The functions of kinecue.h. Every signature is blittable, so no runtime has to marshal or allocate for a call.
#nullable enable
using System.Runtime.InteropServices;

namespace Kinecue.Interop
{
    internal static unsafe class Native
    {
        // On these platforms Unity links a plug-in into the game itself.
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Name = "__Internal";
#else
        private const string Name = "kinecue_c";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte* kinecue_version();
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Slot kinecue_load(byte** paths, nuint count, kinecue_load_options* options);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Slot kinecue_load_buffers(
            kinecue_buffer* buffers, nuint count, kinecue_load_options* options);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern void kinecue_library_release(Slot library);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_library_is_loaded(Slot library);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte* kinecue_library_report(Slot library);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_library_diagnostic(Slot library, nuint index, kinecue_diagnostic* diagnostic);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_library_names(Slot library, uint kind, byte** names, nuint capacity);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_library_cell(
            Slot library, byte* effect, byte* column, nuint item, kinecue_cell* cell);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Slot kinecue_world_create(Slot library, kinecue_world_options* options);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern void kinecue_world_destroy(Slot world);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_world_is_alive(Slot world);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern void kinecue_world_update(Slot world, double seconds);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern double kinecue_world_now(Slot world);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern double kinecue_world_scaled_now(Slot world);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_world_set_time_scale(Slot world, double scale);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern double kinecue_world_time_scale(Slot world);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_world_reload(Slot world, Slot library);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern void* kinecue_world_save(Slot world, nuint* size);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_world_restore(Slot world, void* bytes, nuint size, byte** reason);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern ulong kinecue_world_hash(Slot world);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Slot kinecue_checkpoint_create(Slot world);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_checkpoint_destroy(Slot world, Slot checkpoint);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_world_checkpoint(Slot world, Slot checkpoint);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_world_roll_back(Slot world, Slot checkpoint);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern kinecue_event* kinecue_world_events(Slot world, nuint eventSize, nuint* count);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern kinecue_event* kinecue_world_pending_events(Slot world, nuint eventSize, nuint* count);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern void kinecue_world_mute_events(Slot world, uint types);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_property_declare(
            Slot world, byte* property, uint type, kinecue_value initial);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern uint kinecue_property_type(Slot world, byte* property);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Slot kinecue_target_create(Slot world, ulong userValue);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_target_destroy(Slot world, Slot target);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_target_is_alive(Slot world, Slot target);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern ulong kinecue_target_user_value(Slot world, Slot target);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_target_set_user_value(Slot world, Slot target, ulong value);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_target_set_time_scale(Slot world, Slot target, double scale);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern double kinecue_target_time_scale(Slot world, Slot target);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern kinecue_value kinecue_target_get(Slot world, Slot target, byte* property);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_target_set(Slot world, Slot target, byte* property, kinecue_value value);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_target_shift(Slot world, Slot target, byte* property, kinecue_value amount);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_target_bind(
            Slot world, Slot target, byte* property, uint type, void* memory, uint onWrite);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_target_unbind(Slot world, Slot target, byte* property);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_targets_count(Slot world);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_targets_read(
            Slot world, byte* property, uint type, Slot* targets, nuint count, void* values);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_targets_write(
            Slot world, byte* property, uint type, Slot* targets, nuint count, void* values);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Slot kinecue_play(Slot world, byte* tween, Slot target, kinecue_play_options* options);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Slot kinecue_move_to(
            Slot world, Slot target, byte* property, kinecue_value value, double seconds,
            kinecue_move_options* options);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Slot kinecue_move_by(
            Slot world, Slot target, byte* property, kinecue_value amount, double seconds,
            kinecue_move_options* options);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_set_ease(Slot world, byte* name, void* ease, void* context);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_playback_pause(Slot world, Slot playback, double seconds);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_playback_resume(Slot world, Slot playback);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_playback_stop(Slot world, Slot playback);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_playback_complete(Slot world, Slot playback, byte silent);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_playback_finish(Slot world, Slot playback);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_playback_restart(Slot world, Slot playback);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_playback_reverse(Slot world, Slot playback);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_playback_seek(Slot world, Slot playback, double seconds);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_playback_seek_label(Slot world, Slot playback, byte* label);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_playback_set_speed(Slot world, Slot playback, double speed);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_playback_set_keep(Slot world, Slot playback, byte keep);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_playback_is_alive(Slot world, Slot playback);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_playback_is_paused(Slot world, Slot playback);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern double kinecue_playback_elapsed(Slot world, Slot playback);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern double kinecue_playback_duration(Slot world, Slot playback);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern double kinecue_playback_speed(Slot world, Slot playback);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Slot kinecue_playback_target(Slot world, Slot playback, byte* role);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_selection_count(Slot world, kinecue_selection* selection);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_selection_pause(Slot world, kinecue_selection* selection, double seconds);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_selection_resume(Slot world, kinecue_selection* selection);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_selection_stop(Slot world, kinecue_selection* selection);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_selection_complete(Slot world, kinecue_selection* selection, byte silent);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_selection_finish(Slot world, kinecue_selection* selection);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_selection_restart(Slot world, kinecue_selection* selection);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_selection_reverse(Slot world, kinecue_selection* selection);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_selection_seek(Slot world, kinecue_selection* selection, double seconds);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_selection_seek_label(Slot world, kinecue_selection* selection, byte* label);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_selection_set_speed(Slot world, kinecue_selection* selection, double speed);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_selection_set_keep(Slot world, kinecue_selection* selection, byte keep);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Slot kinecue_machine_start(
            Slot world, byte* name, Slot target, kinecue_start_options* options);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_machine_send(
            Slot world, Slot machine, byte* name, kinecue_number* numbers, nuint count);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_machine_set(
            Slot world, Slot machine, kinecue_variable* variables, nuint count);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_machine_change_state(Slot world, Slot machine, byte* state, byte force);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_machine_stop(Slot world, Slot machine);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_machine_is_alive(Slot world, Slot machine);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_machine_is_finished(Slot world, Slot machine);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Slot kinecue_machine_target(Slot world, Slot machine);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern double kinecue_machine_get(Slot world, Slot machine, byte* variable);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_machine_is_in(Slot world, Slot machine, byte* state);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern double kinecue_machine_time_in(Slot world, Slot machine, byte* state);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte* kinecue_machine_state(Slot world, Slot machine);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_machine_states(Slot world, Slot machine, byte** states, nuint capacity);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_machine_variables(
            Slot world, Slot machine, kinecue_variable* variables, nuint capacity);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_set_action(Slot world, byte* name, void* action, void* context);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_set_guard(Slot world, byte* name, void* guard, void* context);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Slot kinecue_effect_spawn(Slot world, byte* row, kinecue_spawn_options* options);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_effect_stop(Slot world, Slot effect);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_effect_kill(Slot world, Slot effect);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_effect_set_parent(Slot world, Slot effect, Slot parent);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_effect_is_alive(Slot world, Slot effect);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Slot kinecue_effect_target(Slot world, Slot effect);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Slot kinecue_effect_parent(Slot world, Slot effect);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte* kinecue_effect_id(Slot world, Slot effect);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern double kinecue_effect_age(Slot world, Slot effect);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_effect_pose(Slot world, Slot effect, kinecue_pose* pose);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_effect_object(Slot world, Slot effect, ulong* handle);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_effects_list(Slot world, Slot* effects, nuint capacity);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_effects_counters(Slot world, byte* row, kinecue_pool_counters* counters);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_effects_prewarm(Slot world, nuint count);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern nuint kinecue_effects_trim(Slot world);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte kinecue_effects_report_lost(Slot world, int resType, ulong handle);
    }
}
