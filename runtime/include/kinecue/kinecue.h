// Kinecue's C interface, in C99. It is the shared library `kinecue_c`, and the CMake target `kinecue::c`.
//
// It loads data and plays it. Each call does what the C++ call of that name does; the manual's page on C has the rest.
//
// - Everything is named by a handle. The one filled with zeros is null. A call with a null or stale handle does
//   nothing, and returns false, 0, a null handle or "". That goes for worlds and libraries too.
// - An unknown name or a bad argument changes nothing, and reports a KINECUE_EVENT_ERROR to the world.
// - Text is UTF-8 and ends in a zero. What you pass is not kept, and NULL means "". What you get is never NULL.
// - No pointer that a world or a library has given you outlives it.
// - Times are in seconds, and are rounded to 1/720,000. INFINITY stands for ever.
// - A struct that starts with `struct_size` may grow in later releases. Set that field to its `sizeof`, and leave at
//   zero what you do not need. Options may also be NULL. Later releases may add constants too.
// - Use a world from one thread at a time. Any number of threads may use a library.
// - A callback must return: it may not throw or `longjmp`. Its `context` must stay good as long as the world lives.
#ifndef KINECUE_KINECUE_H
#define KINECUE_KINECUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if !defined(KINECUE_BUILDS_C)
#define KINECUE_C_API
#elif defined(_WIN32)
#define KINECUE_C_API __declspec(dllexport)
#else
#define KINECUE_C_API __attribute__((used, visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C

// clang-format off
typedef struct kinecue_library { uint32_t index, generation; } kinecue_library;
typedef struct kinecue_world { uint32_t index, generation; } kinecue_world;
// These belong to one world. The first four are good again after it, or another world, restores a snapshot.
typedef struct kinecue_target { uint32_t index, generation; } kinecue_target;
typedef struct kinecue_playback { uint32_t index, generation; } kinecue_playback;
typedef struct kinecue_machine { uint32_t index, generation; } kinecue_machine;
typedef struct kinecue_effect { uint32_t index, generation; } kinecue_effect;
typedef struct kinecue_checkpoint { uint32_t index, generation; } kinecue_checkpoint;
// clang-format on

/// Whether a handle is null. To learn whether its thing still lives, ask `..._is_alive`.
#define KINECUE_IS_NULL(handle) ((handle).generation == 0)

/// One to four numbers, read as the data reads them: one fills every component of a vector, a shorter list leaves the
/// other components alone, and three for a quat are Euler degrees. A bool is 0 or 1.
typedef struct kinecue_value {
  uint32_t count;
  double numbers[4];
} kinecue_value;

/// A value for one of a tween's `params`.
typedef struct kinecue_parameter {
  const char* name;
  kinecue_value value;
} kinecue_parameter;

/// The target for a role. Give a list role once for each member.
typedef struct kinecue_role {
  const char* name;
  kinecue_target target;
} kinecue_role;

/// A number that travels with an event.
typedef struct kinecue_number {
  const char* name;
  double value;
} kinecue_number;

/// The release of the shared library, such as "0.1.0".
KINECUE_C_API const char* kinecue_version(void);

// Loading

/// A file that is already in memory. Its name's extension picks the reader.
typedef struct kinecue_buffer {
  const char* name;
  const void* bytes;
  size_t size;
} kinecue_buffer;

typedef struct kinecue_load_options {
  size_t struct_size;
  /// A folder in which each effect's `file_path` must name a file.
  const char* assets;
} kinecue_load_options;

/// Lines and columns count from 1, and columns count code points. Its text lasts as long as the library's handle.
typedef struct kinecue_diagnostic {
  size_t struct_size;
  /// Such as "unknown-name". Codes are stable.
  const char* code;
  const char* message;
  /// What to do about it. May be empty.
  const char* hint;
  const char* file;
  uint32_t line;
  uint32_t column;
  uint32_t length;
  /// False for a warning.
  bool is_error;
} kinecue_diagnostic;

/// These load files and folders, or buffers, as one project. Release the result, also if the data has errors.
KINECUE_C_API kinecue_library kinecue_load(const char* const* paths, size_t count, const kinecue_load_options* options);
KINECUE_C_API kinecue_library kinecue_load_buffers(const kinecue_buffer* buffers, size_t count,
                                                   const kinecue_load_options* options);
/// The worlds that use its data keep that for as long as they need it.
KINECUE_C_API void kinecue_library_release(kinecue_library library);
/// False if the data has an error.
KINECUE_C_API bool kinecue_library_is_loaded(kinecue_library library);
/// The diagnostics as `kinecue validate` prints them, safe for a terminal. Empty if there are none.
KINECUE_C_API const char* kinecue_library_report(kinecue_library library);
/// Counts from 0. False past the last.
KINECUE_C_API bool kinecue_library_diagnostic(kinecue_library library, size_t index, kinecue_diagnostic* diagnostic);

typedef uint32_t kinecue_kind;
enum { KINECUE_KIND_TWEEN, KINECUE_KIND_EFFECT, KINECUE_KIND_MACHINE, KINECUE_KIND_PROPERTY };

/// Lists the names that the data defines: writes as many as fit, and returns how many there are. The text lasts as long
/// as the library's handle.
KINECUE_C_API size_t kinecue_library_names(kinecue_library library, kinecue_kind kind, const char** names,
                                           size_t capacity);

/// A cell of one of the game's own columns, or one item of a list. A number, a time or a bool has a `value` of one
/// number; a vector has three, and a colour four. Text has none.
typedef struct kinecue_cell {
  size_t struct_size;
  /// It lasts as long as the library's handle.
  const char* text;
  kinecue_value value;
  /// For an `int` column, whose cells a double may not hold exactly.
  int64_t integer;
} kinecue_cell;

/// Reads the cell, or else the column's default, of the effect with this id or name. `item` counts through a list, and
/// is 0 for any other column. False if there is no such value.
KINECUE_C_API bool kinecue_library_cell(kinecue_library library, const char* effect, const char* column, size_t item,
                                        kinecue_cell* cell);

// Backends

/// Where an instance is and how it looks, in world space. The orientation is x, y, z, w.
typedef struct kinecue_pose {
  float position[3];
  float orientation[4];
  float scale[3];
  float color[4];
  float opacity;
} kinecue_pose;

/// The row that an object is wanted for. All of it lasts until the callback returns. Later releases may add to its end.
typedef struct kinecue_effect_row {
  /// The name, or the digits of an integer id.
  const char* id;
  const char* name;
  const char* file_path;
  const char* group;
  int32_t res_type;
  uint32_t repeat_count;
  /// For `kinecue_library_cell`.
  kinecue_library library;
} kinecue_effect_row;

/// An object has any number of rounds of SET_INSTANCE, START, MOVE..., STOP and RECYCLE, and then DESTROY.
typedef uint32_t kinecue_change_type;
enum {
  /// It shows `instance` until STOP. An object that runs on through a restore hears this again, without a START.
  KINECUE_CHANGE_SET_INSTANCE,
  /// Show it at `pose`, playing at speed 1. `number` is its age: 0 but after a restore or a lost object.
  KINECUE_CHANGE_START,
  KINECUE_CHANGE_MOVE,
  /// Play at the speed `number`.
  KINECUE_CHANGE_SET_SPEED,
  /// Its instance has ended. What it has emitted may fade until RECYCLE.
  KINECUE_CHANGE_STOP,
  /// It is back in the pool: hide what is left of it.
  KINECUE_CHANGE_RECYCLE,
  KINECUE_CHANGE_DESTROY
};

/// One thing to do to one of the game's objects. The fields that its type does not mention are zero.
typedef struct kinecue_change {
  uint64_t object;
  double number;
  /// It may have ended since.
  kinecue_effect instance;
  kinecue_change_type type;
  kinecue_pose pose;
} kinecue_change;

/// How the game shows the effects of one `res_type`.
typedef struct kinecue_backend {
  size_t struct_size;
  /// Set it to `sizeof(kinecue_change)`, which may grow too.
  size_t change_size;
  void* context;
  /// Makes a hidden object, and stores whatever finds it again. False if that fails, which the world reports. It may
  /// only read the world.
  bool (*create)(void* context, const kinecue_effect_row* row, uint64_t* object);
  /// Gets all the changes that a call of the world has caused, in order, just before that call returns. It may call the
  /// world; changes that this causes come next.
  void (*apply)(void* context, const kinecue_change* changes, size_t count);
  /// How long the object's resource plays, for a row with no `duration`. It may only read the world. May be NULL.
  double (*length)(void* context, uint64_t object);
  /// That of a row is 1 by default.
  int32_t res_type;
} kinecue_backend;

// Worlds

typedef struct kinecue_world_options {
  size_t struct_size;
  /// With none, the pools work headless.
  const kinecue_backend* backends;
  size_t backend_count;
  /// For shakes and for `random()`.
  uint64_t seed;
  /// As `kinecue_world_mute_events`.
  uint32_t muted_events;
  /// How many of each to take memory for at once. They are no limits.
  uint32_t target_capacity;
  uint32_t playback_capacity;
  uint32_t machine_capacity;
  uint32_t effect_capacity;
  uint32_t event_capacity;
  /// Leaves the pools empty, for `kinecue_effects_prewarm` to fill.
  bool skip_prewarm;
} kinecue_world_options;

/// With a null library, the world has only `kinecue_move_to` and `kinecue_move_by` to play. A library that did not load
/// and options that are wrong are left out, and the world's first events say so.
KINECUE_C_API kinecue_world kinecue_world_create(kinecue_library library, const kinecue_world_options* options);
/// Destroys the backends' objects, and touches no bound memory. From a callback, the handle is stale at once, and the
/// world ends when its outermost call returns.
KINECUE_C_API void kinecue_world_destroy(kinecue_world world);
KINECUE_C_API bool kinecue_world_is_alive(kinecue_world world);

/// Moves the clock on, by 0 to an hour; writes every moving value; and ends the batch of events.
KINECUE_C_API void kinecue_world_update(kinecue_world world, double seconds);
KINECUE_C_API double kinecue_world_now(kinecue_world world);
KINECUE_C_API double kinecue_world_scaled_now(kinecue_world world);
/// From 0 to 1,000.
KINECUE_C_API bool kinecue_world_set_time_scale(kinecue_world world, double scale);
KINECUE_C_API double kinecue_world_time_scale(kinecue_world world);

/// Swaps the data under what is running. A library that did not load is refused.
KINECUE_C_API bool kinecue_world_reload(kinecue_world world, kinecue_library library);
/// Everything that is running, as bytes that any later release restores, in any language. They last until the next
/// save.
KINECUE_C_API const void* kinecue_world_save(kinecue_world world, size_t* size);
/// Bad bytes change nothing. `reason` may be NULL; if it is not, it gets why they were refused, or "".
KINECUE_C_API bool kinecue_world_restore(kinecue_world world, const void* bytes, size_t size, const char** reason);
/// Equal for equal simulations, on every machine and in every language.
KINECUE_C_API uint64_t kinecue_world_hash(kinecue_world world);

/// A checkpoint is a copy of its world to roll back to, several times as fast as a snapshot. A new one is empty.
KINECUE_C_API kinecue_checkpoint kinecue_checkpoint_create(kinecue_world world);
/// The end of its world does this too.
KINECUE_C_API bool kinecue_checkpoint_destroy(kinecue_world world, kinecue_checkpoint checkpoint);
/// Copies the world into it, in place of what it held.
KINECUE_C_API bool kinecue_world_checkpoint(kinecue_world world, kinecue_checkpoint checkpoint);
/// False if it is empty. The present bindings stay, so a target that comes back has none.
KINECUE_C_API bool kinecue_world_roll_back(kinecue_world world, kinecue_checkpoint checkpoint);

// Events

/// Beside each type, what the event's `name` is.
typedef uint32_t kinecue_event_type;
enum {
  KINECUE_EVENT_TWEEN_LOOPED,      ///< the tween
  KINECUE_EVENT_TWEEN_COMPLETED,   ///< the tween
  KINECUE_EVENT_TWEEN_STOPPED,     ///< the tween
  KINECUE_EVENT_EMITTED,           ///< the label of an `emit`
  KINECUE_EVENT_STATE_ENTERED,     ///< the state
  KINECUE_EVENT_STATE_EXITED,      ///< the state
  KINECUE_EVENT_MACHINE_FINISHED,  ///< the machine
  KINECUE_EVENT_CALLED,            ///< the host action
  KINECUE_EVENT_EFFECT_SPAWNED,    ///< the effect's id
  KINECUE_EVENT_EFFECT_ENDED,      ///< the effect's id
  KINECUE_EVENT_EFFECT_REJECTED,   ///< the effect's id
  KINECUE_EVENT_ERROR              ///< the name at fault, or else the call that failed
};

typedef uint32_t kinecue_reason;
enum {
  KINECUE_REASON_NONE,
  // A tween completed.
  KINECUE_REASON_REVERSED,
  // An effect ended.
  KINECUE_REASON_EXPIRED,
  KINECUE_REASON_STOPPED,
  KINECUE_REASON_PARENT_LOST,
  KINECUE_REASON_STOLEN,
  // An effect was rejected. UNKNOWN, FULL and BACKEND are also reasons for an error.
  KINECUE_REASON_UNKNOWN,
  KINECUE_REASON_PARENT,
  KINECUE_REASON_FULL,
  KINECUE_REASON_COOLDOWN,
  KINECUE_REASON_BACKEND,
  // An error.
  KINECUE_REASON_BAD_ARGUMENT,
  KINECUE_REASON_BAD_CALL,
  KINECUE_REASON_NOT_FINITE,
  KINECUE_REASON_RUNAWAY
};

/// Its handles may be stale by the time you read it.
typedef struct kinecue_event {
  /// When it happened, on the unscaled clock.
  double time;
  /// The user value that `target` had then.
  uint64_t user_value;
  /// The 64-bit FNV-1a of `name`, as a key for a table of your own.
  uint64_t name_hash;
  const char* name;
  /// For an error, a sentence that says what is wrong.
  const char* message;
  /// What an action's `with` gave.
  const kinecue_number* numbers;
  size_t number_count;
  kinecue_event_type type;
  kinecue_reason reason;
  /// The main target of the playback or the machine; for an `emit` step, that of its role; for an effect, its parent.
  kinecue_target target;
  /// Where it came from. At most one of these three is not null.
  kinecue_playback playback;
  kinecue_machine machine;
  kinecue_effect effect;
  /// For an event from the tween of an effect's row: that instance, and where it was in the world.
  kinecue_effect instance;
  float position[3];
} kinecue_event;

/// What happened up to the end of the last update, in order. Pass `sizeof(kinecue_event)`, which may grow. The array
/// and its text last until this function is next called after an update or a rollback. As you read, you may do
/// anything with the world but destroy it.
KINECUE_C_API const kinecue_event* kinecue_world_events(kinecue_world world, size_t event_size, size_t* count);
/// What has happened since, and will lead the next batch. The array lasts until this function is next called.
KINECUE_C_API const kinecue_event* kinecue_world_pending_events(kinecue_world world, size_t event_size, size_t* count);
/// Sets the types that are not reported, as a sum of `1u << type`.
KINECUE_C_API void kinecue_world_mute_events(kinecue_world world, uint32_t types);

// Targets

/// In memory these are `float`, `int32_t`, two, three or four floats, and `bool`. A quat is x, y, z, w.
typedef uint32_t kinecue_type;
enum {
  KINECUE_TYPE_NONE,
  KINECUE_TYPE_FLOAT,
  KINECUE_TYPE_INT,
  KINECUE_TYPE_VEC2,
  KINECUE_TYPE_VEC3,
  KINECUE_TYPE_VEC4,
  KINECUE_TYPE_QUAT,
  KINECUE_TYPE_COLOR,
  KINECUE_TYPE_BOOL
};

/// What it means when the game changes bound memory: the difference is added to the base, or the new value is the base.
typedef uint32_t kinecue_on_write;
enum { KINECUE_ON_WRITE_SHIFT, KINECUE_ON_WRITE_SET };

/// Adds a property, as `properties:` does in data. `initial` may have no numbers.
KINECUE_C_API bool kinecue_property_declare(kinecue_world world, const char* property, kinecue_type type,
                                            kinecue_value initial);
/// KINECUE_TYPE_NONE if there is no such property, which is no error. One component, such as "position.x", is a float.
KINECUE_C_API kinecue_type kinecue_property_type(kinecue_world world, const char* property);

/// `user_value` is the game's to use, such as for an entity's id.
KINECUE_C_API kinecue_target kinecue_target_create(kinecue_world world, uint64_t user_value);
KINECUE_C_API bool kinecue_target_destroy(kinecue_world world, kinecue_target target);
KINECUE_C_API bool kinecue_target_is_alive(kinecue_world world, kinecue_target target);
KINECUE_C_API uint64_t kinecue_target_user_value(kinecue_world world, kinecue_target target);
KINECUE_C_API bool kinecue_target_set_user_value(kinecue_world world, kinecue_target target, uint64_t value);
KINECUE_C_API bool kinecue_target_set_time_scale(kinecue_world world, kinecue_target target, double scale);
KINECUE_C_API double kinecue_target_time_scale(kinecue_world world, kinecue_target target);

/// What the property shows now, with every component.
KINECUE_C_API kinecue_value kinecue_target_get(kinecue_world world, kinecue_target target, const char* property);
/// These replace the base, and add to it.
KINECUE_C_API bool kinecue_target_set(kinecue_world world, kinecue_target target, const char* property,
                                      kinecue_value value);
KINECUE_C_API bool kinecue_target_shift(kinecue_world world, kinecue_target target, const char* property,
                                        kinecue_value amount);

/// From now on the property lives at `memory`, and starts from the value there. The memory must stay put until the
/// property is unbound, or the target or the world ends. `position` and `scale` also take a VEC2, and `angle` a FLOAT.
KINECUE_C_API bool kinecue_target_bind(kinecue_world world, kinecue_target target, const char* property,
                                       kinecue_type type, void* memory, kinecue_on_write on_write);
KINECUE_C_API bool kinecue_target_unbind(kinecue_world world, kinecue_target target, const char* property);

/// The live targets, the instances of effects among them.
KINECUE_C_API size_t kinecue_targets_count(kinecue_world world);
/// Gets one property of many targets, into a packed array of `count` values of the property's type. The value for a
/// stale handle is left as it is.
KINECUE_C_API bool kinecue_targets_read(kinecue_world world, const char* property, kinecue_type type,
                                        const kinecue_target* targets, size_t count, void* values);
/// Sets it from such an array. False if any value is refused; the others are still set.
KINECUE_C_API bool kinecue_targets_write(kinecue_world world, const char* property, kinecue_type type,
                                         const kinecue_target* targets, size_t count, const void* values);

// Tweens

typedef struct kinecue_play_options {
  size_t struct_size;
  const kinecue_parameter* parameters;
  size_t parameter_count;
  const kinecue_role* roles;
  size_t role_count;
  const char* const* tags;
  size_t tag_count;
  /// From -1,000 to 1,000, but 0 means 1. Below 0, a finite tween starts at its end.
  double speed;
  double delay;
  /// Stays at its end, paused, until it is stopped.
  bool keep;
  /// Makes a `speed` of 0 mean 0.
  bool exact_speed;
} kinecue_play_options;

typedef struct kinecue_move_options {
  size_t struct_size;
  /// A built-in ease, one of the data's, or one from `kinecue_set_ease`. Linear by default.
  const char* ease;
  /// For events and selections.
  const char* name;
  const char* const* tags;
  size_t tag_count;
  /// These four are as in `kinecue_play_options`.
  double speed;
  double delay;
  bool keep;
  bool exact_speed;
  /// Ignores the time scales of the world and of its target.
  bool unscaled;
} kinecue_move_options;

KINECUE_C_API kinecue_playback kinecue_play(kinecue_world world, const char* tween, kinecue_target target,
                                            const kinecue_play_options* options);
/// These move one property, or one component, to a value or by an amount.
KINECUE_C_API kinecue_playback kinecue_move_to(kinecue_world world, kinecue_target target, const char* property,
                                               kinecue_value value, double seconds,
                                               const kinecue_move_options* options);
KINECUE_C_API kinecue_playback kinecue_move_by(kinecue_world world, kinecue_target target, const char* property,
                                               kinecue_value amount, double seconds,
                                               const kinecue_move_options* options);
/// Supplies an ease that the data lists under `host.eases`. It must not call the world.
KINECUE_C_API bool kinecue_set_ease(kinecue_world world, const char* name, float (*ease)(void* context, float progress),
                                    void* context);

/// After `seconds`, which may be INFINITY, it resumes by itself.
KINECUE_C_API bool kinecue_playback_pause(kinecue_world world, kinecue_playback playback, double seconds);
KINECUE_C_API bool kinecue_playback_resume(kinecue_world world, kinecue_playback playback);
KINECUE_C_API bool kinecue_playback_stop(kinecue_world world, kinecue_playback playback);
/// Jumps to the end. With `silent`, the `emit` steps on the way do not fire.
KINECUE_C_API bool kinecue_playback_complete(kinecue_world world, kinecue_playback playback, bool silent);
/// Makes the present play of a repeating tween its last.
KINECUE_C_API bool kinecue_playback_finish(kinecue_world world, kinecue_playback playback);
KINECUE_C_API bool kinecue_playback_restart(kinecue_world world, kinecue_playback playback);
KINECUE_C_API bool kinecue_playback_reverse(kinecue_world world, kinecue_playback playback);
KINECUE_C_API bool kinecue_playback_seek(kinecue_world world, kinecue_playback playback, double seconds);
KINECUE_C_API bool kinecue_playback_seek_label(kinecue_world world, kinecue_playback playback, const char* label);
KINECUE_C_API bool kinecue_playback_set_speed(kinecue_world world, kinecue_playback playback, double speed);
KINECUE_C_API bool kinecue_playback_set_keep(kinecue_world world, kinecue_playback playback, bool keep);

KINECUE_C_API bool kinecue_playback_is_alive(kinecue_world world, kinecue_playback playback);
KINECUE_C_API bool kinecue_playback_is_paused(kinecue_world world, kinecue_playback playback);
KINECUE_C_API double kinecue_playback_elapsed(kinecue_world world, kinecue_playback playback);
KINECUE_C_API double kinecue_playback_duration(kinecue_world world, kinecue_playback playback);
KINECUE_C_API double kinecue_playback_speed(kinecue_world world, kinecue_playback playback);
/// The target of a role, or the main one if `role` is empty.
KINECUE_C_API kinecue_target kinecue_playback_target(kinecue_world world, kinecue_playback playback, const char* role);

/// Many playbacks. Each field that is not empty or null narrows it. With none, `everything` must be true.
typedef struct kinecue_selection {
  size_t struct_size;
  const char* tween;
  const char* tag;
  kinecue_target target;
  bool everything;
} kinecue_selection;

/// Each of these returns how many playbacks it applied to. A NULL selection has none.
KINECUE_C_API size_t kinecue_selection_count(kinecue_world world, const kinecue_selection* selection);
KINECUE_C_API size_t kinecue_selection_pause(kinecue_world world, const kinecue_selection* selection, double seconds);
KINECUE_C_API size_t kinecue_selection_resume(kinecue_world world, const kinecue_selection* selection);
KINECUE_C_API size_t kinecue_selection_stop(kinecue_world world, const kinecue_selection* selection);
KINECUE_C_API size_t kinecue_selection_complete(kinecue_world world, const kinecue_selection* selection, bool silent);
KINECUE_C_API size_t kinecue_selection_finish(kinecue_world world, const kinecue_selection* selection);
KINECUE_C_API size_t kinecue_selection_restart(kinecue_world world, const kinecue_selection* selection);
KINECUE_C_API size_t kinecue_selection_reverse(kinecue_world world, const kinecue_selection* selection);
KINECUE_C_API size_t kinecue_selection_seek(kinecue_world world, const kinecue_selection* selection, double seconds);
KINECUE_C_API size_t kinecue_selection_seek_label(kinecue_world world, const kinecue_selection* selection,
                                                  const char* label);
KINECUE_C_API size_t kinecue_selection_set_speed(kinecue_world world, const kinecue_selection* selection, double speed);
KINECUE_C_API size_t kinecue_selection_set_keep(kinecue_world world, const kinecue_selection* selection, bool keep);

// Machines

/// A machine's variable, and a value for it. A boolean's is 0 or 1.
typedef struct kinecue_variable {
  const char* name;
  double value;
  bool is_boolean;
} kinecue_variable;

typedef struct kinecue_start_options {
  size_t struct_size;
  /// They take the place of the initial values.
  const kinecue_variable* variables;
  size_t variable_count;
  const kinecue_role* roles;
  size_t role_count;
} kinecue_start_options;

KINECUE_C_API kinecue_machine kinecue_machine_start(kinecue_world world, const char* name, kinecue_target target,
                                                    const kinecue_start_options* options);
KINECUE_C_API bool kinecue_machine_send(kinecue_world world, kinecue_machine machine, const char* event,
                                        const kinecue_number* numbers, size_t count);
/// Assigns them all, then checks the rows that have no `event` or `after`. Each must keep its type.
KINECUE_C_API bool kinecue_machine_set(kinecue_world world, kinecue_machine machine, const kinecue_variable* variables,
                                       size_t count);
/// With `force`, it leaves and enters the state even if that is active.
KINECUE_C_API bool kinecue_machine_change_state(kinecue_world world, kinecue_machine machine, const char* state,
                                                bool force);
KINECUE_C_API bool kinecue_machine_stop(kinecue_world world, kinecue_machine machine);

KINECUE_C_API bool kinecue_machine_is_alive(kinecue_world world, kinecue_machine machine);
KINECUE_C_API bool kinecue_machine_is_finished(kinecue_world world, kinecue_machine machine);
KINECUE_C_API kinecue_target kinecue_machine_target(kinecue_world world, kinecue_machine machine);
KINECUE_C_API double kinecue_machine_get(kinecue_world world, kinecue_machine machine, const char* variable);
KINECUE_C_API bool kinecue_machine_is_in(kinecue_world world, kinecue_machine machine, const char* state);
KINECUE_C_API double kinecue_machine_time_in(kinecue_world world, kinecue_machine machine, const char* state);
/// The active state that has no children; with parallel regions, the first. The text lasts as long as the world, and so
/// does that of the next two calls.
KINECUE_C_API const char* kinecue_machine_state(kinecue_world world, kinecue_machine machine);
/// All of those states, and all variables. Each writes as many as fit, and returns how many there are.
KINECUE_C_API size_t kinecue_machine_states(kinecue_world world, kinecue_machine machine, const char** states,
                                            size_t capacity);
KINECUE_C_API size_t kinecue_machine_variables(kinecue_world world, kinecue_machine machine,
                                               kinecue_variable* variables, size_t capacity);

/// What a host action or a host guard is told. It lasts until that returns. Later releases may add to its end.
typedef struct kinecue_host_call {
  kinecue_world world;
  kinecue_machine machine;
  kinecue_target target;
  /// What the `call` action's `with` gave; for a guard, what came with the event.
  const kinecue_number* numbers;
  size_t number_count;
} kinecue_host_call;

/// The functions for the names in `host.actions` and `host.guards`; NULL removes one. They run at their tick, and may
/// call anything but update, save, restore, hash, reload, checkpoint and roll back.
KINECUE_C_API bool kinecue_set_action(kinecue_world world, const char* name,
                                      void (*action)(void* context, const kinecue_host_call* call), void* context);
KINECUE_C_API bool kinecue_set_guard(kinecue_world world, const char* name,
                                     bool (*guard)(void* context, const kinecue_host_call* call), void* context);

// Effects

typedef struct kinecue_spawn_options {
  size_t struct_size;
  /// For the row's tween.
  const kinecue_parameter* parameters;
  size_t parameter_count;
  const kinecue_role* roles;
  size_t role_count;
  /// For the instance's target.
  uint64_t user_value;
  /// One number, or one for each axis. With none it is 1.
  kinecue_value scale;
  /// Null makes a world spawn; a dead one is refused.
  kinecue_target parent;
  /// Relative to the parent, if there is one.
  float position[3];
  /// x, y, z, w. Four zeros are no turn.
  float orientation[4];
} kinecue_spawn_options;

typedef struct kinecue_pool_counters {
  size_t struct_size;
  uint64_t created;
  uint64_t stolen;
  uint64_t rejected;
  uint32_t live;
  uint32_t free;
  uint32_t peak;
} kinecue_pool_counters;

/// Spawns the row with this id or name. An integer id is given as its digits.
KINECUE_C_API kinecue_effect kinecue_effect_spawn(kinecue_world world, const char* row,
                                                  const kinecue_spawn_options* options);
/// `stop` lets the instance linger if its row says so; `kill` does not.
KINECUE_C_API bool kinecue_effect_stop(kinecue_world world, kinecue_effect effect);
KINECUE_C_API bool kinecue_effect_kill(kinecue_world world, kinecue_effect effect);
/// A null parent detaches it.
KINECUE_C_API bool kinecue_effect_set_parent(kinecue_world world, kinecue_effect effect, kinecue_target parent);

KINECUE_C_API bool kinecue_effect_is_alive(kinecue_world world, kinecue_effect effect);
/// The instance as a target, to read its properties, play tweens on it or attach to it.
KINECUE_C_API kinecue_target kinecue_effect_target(kinecue_world world, kinecue_effect effect);
KINECUE_C_API kinecue_target kinecue_effect_parent(kinecue_world world, kinecue_effect effect);
/// The text lasts as long as the world.
KINECUE_C_API const char* kinecue_effect_id(kinecue_world world, kinecue_effect effect);
KINECUE_C_API double kinecue_effect_age(kinecue_world world, kinecue_effect effect);
KINECUE_C_API bool kinecue_effect_pose(kinecue_world world, kinecue_effect effect, kinecue_pose* pose);
/// False in a world without backends, or while the object is lost.
KINECUE_C_API bool kinecue_effect_object(kinecue_world world, kinecue_effect effect, uint64_t* object);

/// The live instances, oldest first: writes as many as fit, and returns how many there are.
KINECUE_C_API size_t kinecue_effects_list(kinecue_world world, kinecue_effect* effects, size_t capacity);
KINECUE_C_API bool kinecue_effects_counters(kinecue_world world, const char* row, kinecue_pool_counters* counters);
/// Creates up to `count` of the instances that the rows' `repeat_count` asks for, and returns how many are still to
/// come.
KINECUE_C_API size_t kinecue_effects_prewarm(kinecue_world world, size_t count);
/// Destroys the free instances beyond each row's `repeat_count`, and returns how many.
KINECUE_C_API size_t kinecue_effects_trim(kinecue_world world);
/// Tells the pools that an object of that backend was destroyed behind their back. The next update replaces it. It is
/// in no later array of changes.
KINECUE_C_API bool kinecue_effects_report_lost(kinecue_world world, int32_t res_type, uint64_t object);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
