// Reads a project for editors, debug overlays and other tools: where its names are written, what a library defines,
// and what a world is waiting for. Nothing here changes anything, and a game needs none of it to play.
//
// The calls marked KINECUE_LOADER_API are in `kinecue::loader`. Names and views that a call returns last as long as
// the library that they came from. Later releases may add to these enums, and to the ends of these structs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kinecue/arguments.hpp"
#include "kinecue/export.hpp"
#include "kinecue/handles.hpp"
#include "kinecue/load.hpp"
#include "kinecue/name.hpp"
#include "kinecue/time.hpp"
#include "kinecue/tween_options.hpp"
#include "kinecue/value.hpp"

namespace kinecue {
class World;
}

namespace kinecue::inspect {

/// What a name stands for.
enum class Kind : std::uint8_t {
  // These are defined once in a project.
  tween,
  effect,
  machine,
  property,
  ease,
  group,
  res_type,
  column,
  host_ease,
  host_action,
  host_guard,
  // These are defined within one tween or machine.
  parameter,
  role,
  state,
  variable,
  // These are never defined, only used.
  event,
  event_number,
  /// The `id` of a delayed `send`, and what a `cancel` names.
  send_id,
  tag,
  /// The name under `exclusive`.
  exclusive,
};

// Names and their places

/// One place where a name is defined or used. An effect's `id` and its `name` are two names, each with its own uses.
/// What a YAML alias or an `extends` repeats has a symbol for each use, all at the place where it is written.
struct Symbol {
  Kind kind = Kind::tween;
  std::string name;
  /// In `Index::files`.
  std::size_t file = 0;
  /// The name alone, without quotes or a `$`, also inside an expression or `done.tween.NAME`. They count as in a
  /// `Location`. In a `.kcpack` or a workbook, which has no text, the length is 0. So it is for a name that a mapping
  /// made.
  std::uint32_t line = 1;
  std::uint32_t column = 1;
  std::uint32_t length = 0;
  /// In `Index::symbols`: the one that defines the name, which may be this one. Nothing if there is none.
  std::optional<std::size_t> definition;
  /// In `Index::symbols`: the innermost definition that it is written in, such as a state. Nothing at the top.
  std::optional<std::size_t> parent;
  /// It names the definition that a patch changes: a key under `patch`, or the id in a row of a table that patches.
  bool is_patch = false;
  /// In a workbook, the name of its sheet.
  std::string sheet = {};
};

struct Index {
  /// Where one of a machine's `transitions` starts.
  struct Row {
    std::string machine;
    /// As in a `Symbol`.
    std::size_t file = 0;
    std::uint32_t line = 1;
    std::uint32_t column = 1;
    std::string sheet = {};
  };

  /// What `load` gives for the same files.
  LoadResult loaded;
  /// Named as in diagnostics.
  std::vector<std::string> files;
  /// Sorted by file and place. Built-in eases and properties are left out, and so are the keys of effect rows and a
  /// column's `values`.
  std::vector<Symbol> symbols;
  /// Those of each machine, in the order of the `transitions` of its `data`.
  std::vector<Row> rows;
};

/// Loads a project as `load` does, and lists its names, even if it has errors. A part that an error keeps out, such as
/// a file that does not parse or one of two keys that clash, gives none. So the list is whole only if `loaded` is true.
KINECUE_LOADER_API Index index(const Paths& paths, const LoadOptions& options = {});
KINECUE_LOADER_API Index index(std::span<const Buffer> buffers, const LoadOptions& options = {});
KINECUE_LOADER_API Index index(std::initializer_list<Buffer> buffers, const LoadOptions& options = {});

// What a library defines

struct Definition {
  /// An effect's is its id.
  std::string_view name;
  std::string_view description;
};

/// In the order defined. Empty for a kind that is not defined once in a project.
KINECUE_API std::vector<Definition> definitions(const Library& library, Kind kind);

/// A piece of data, spelt as `kinecue pack` writes it: keys in one spelling and order, times in seconds, lists where
/// one item may stand alone, and no key whose value is the default.
struct Node {
  enum class Type : std::uint8_t { null, boolean, number, text, list, map };

  Type type = Type::null;
  /// What it stands under in its map.
  std::string key;
  /// Of any boolean, number or text.
  std::string text;
  /// 0 or 1 for a boolean.
  double number = 0;
  /// Of a list or a map, in order.
  std::vector<Node> children;

  explicit operator bool() const { return type != Type::null; }
  /// The child at that index, or a null node.
  const Node& operator[](std::size_t index) const& {
    static const Node null;
    return index < children.size() ? children[index] : null;
  }
  /// The child under that key, or a null node. It searches from the start.
  const Node& operator[](std::string_view wanted) const& {
    std::size_t index = 0;
    while (index < children.size() && children[index].key != wanted) ++index;
    return (*this)[index];
  }
  /// A temporary gives a copy, so that `for (const Node& row : data(...)["transitions"].children)` is safe.
  Node operator[](std::size_t index) const&& { return (*this)[index]; }
  Node operator[](std::string_view wanted) const&& { return (*this)[wanted]; }
};

/// A definition's data, with its name as the key: a machine's has its `states` and its rows, the `transitions`. An
/// effect is found by id or by name. Null if there is none, and for the host's names, which have no data.
KINECUE_LOADER_API Node data(const Library& library, Kind kind, Name name);
/// A machine's data as it runs, with the copies that `use` makes. A state with `use` also has the copy's `states`,
/// under their full names. The copies' rows follow the machine's own, and each names that state under `copied_into`.
KINECUE_LOADER_API Node expanded_machine(const Library& library, Name name);

struct Property {
  Name name;
  PropertyType type = PropertyType::float_;
  /// What a new target holds, with every component.
  Value initial;
};

/// The built-in ones, then the data's.
KINECUE_API std::vector<Property> properties(const Library& library);

/// What a tween comes to, with the tweens that it plays. For one that is worked out as it starts, the times and the
/// steps here and in `steps` are those of a sample: its parameters and every property are at their defaults, and each
/// list has three members.
struct TweenInfo {
  struct Moved {
    /// 0 for the main target, and from 1 for the roles.
    std::size_t target = 0;
    Property property;
  };

  /// `Time::forever()` if it is endless.
  Time duration;
  /// With their defaults.
  std::vector<Parameter> parameters;
  std::vector<Name> roles;
  std::vector<Name> host_eases;
  /// Each once, in the order that the steps are written.
  std::vector<Moved> moved;
  /// One for each of `roles`.
  std::vector<RoleKind> role_kinds;
  /// Two of its playbacks may differ in more than the values of their parameters.
  bool is_worked_out = false;
};

KINECUE_API std::optional<TweenInfo> tween(const Library& library, Name name);

/// A step of a tween, at its time.
struct Step {
  /// Its first key says what it does. The list of a `sequence` or `parallel` is left empty, and an `each` has no
  /// `do`.
  Node data;
  /// How many steps it lies within.
  std::size_t depth = 0;
  /// When its first play starts, after its delay; how long one play is; and when the last ends. What never comes is
  /// `Time::forever()`.
  Time start;
  Time length;
  Time end;
  /// The time between two of its plays, if it has more than one.
  Time gap;
  /// Which target it runs on: 0 for the main one, and then one number for each role and for each member of a list.
  std::size_t target_number = 0;
  /// What those of its properties' values came to that are not constants. The keys are those of `data`, as in
  /// `values["to"]["position"]`. For a playback it is null unless the tween is worked out.
  Node values = {};
};

/// In the order written. A group is followed by its steps, a `play` by those of its tween, and an `each` by its step
/// once for each member. Empty for an unknown name.
KINECUE_LOADER_API std::vector<Step> steps(const Library& library, Name tween);
/// The same for a playback of one of the world's library's tweens, with the times that it has worked out. They do not
/// count the playback's own `delay`. Empty for any other handle.
KINECUE_LOADER_API std::vector<Step> steps(const World& world, Playback playback);

/// What a machine takes and what it starts, with the machines that it uses. No list has a name twice.
struct MachineInfo {
  struct DeclaredEvent {
    Name name;
    std::vector<Name> numbers;
  };

  /// At every depth.
  std::size_t state_count = 0;
  std::vector<Name> roles;
  /// What its rows wait for, without any `.*`.
  std::vector<Name> events;
  /// What its expressions read, as `event.NAME` and from the game.
  std::vector<Name> event_numbers;
  std::vector<Name> host_guards;
  /// What it plays.
  std::vector<Name> tweens;
  /// One for each of `roles`.
  std::vector<RoleKind> role_kinds;
  /// Its `events`, sorted by name. Nothing if it has none, and so takes any event.
  std::optional<std::vector<DeclaredEvent>> declared_events;
};

KINECUE_API std::optional<MachineInfo> machine(const Library& library, Name name);

// What is running. A stale handle or an unknown name gives nothing.

/// Where the row that fired last stands in the `transitions` of `expanded_machine`. A restore forgets it, and so does a
/// reload that changes the machine.
KINECUE_API std::optional<std::size_t> last_row(const World& world, Machine machine);

/// A row that is about to fire, or an event that no row took. Its text and numbers are valid during the call.
struct Firing {
  /// On the unscaled clock.
  Time time;
  Machine machine;
  /// The name that the machine was started by.
  Name machine_name;
  /// Where the row stands in the `transitions` of `expanded_machine`; nothing if no row took the event.
  std::optional<std::size_t> row;
  /// Also one that was raised or came by itself. Empty for a row with an `after`, or with no event.
  Name event;
  std::span<const Number> numbers;
  /// How many rows have fired before it in the same step: one event can fire `any` rows, and a row in each region.
  std::size_t rows_before = 0;
};

/// Calls `listener` for each row that fires in the world, in order, and for each event that a machine handles with no
/// row. It takes the place of the last listener, and an empty one ends the listening. It stays through `restore`,
/// `roll_back` and `reload`. It is called in the middle of a step: it may read the world, and must not change it or
/// throw. Results are the same with a listener, but simple events take longer.
KINECUE_API void listen_to_rows(World& world, std::function<void(const Firing&)> listener);

/// A row's `after`, or a `send` with a `delay`, that has yet to come.
struct Timer {
  /// Where the row stands in `transitions`; nothing for a send.
  std::optional<std::size_t> row;
  /// What a send will deliver. Its text lasts until the world next changes.
  Name event;
  /// In the machine's own time.
  Time left;
};

/// In the order that they will come.
KINECUE_API std::vector<Timer> timers(const World& world, Machine machine);

/// What stands between one of a machine's rows and its firing, besides its event or its timer.
struct RowInfo {
  /// A state in its `from` is active, and the machine has not finished.
  bool is_active = false;
  /// What its `if` gives now; true if it has none. Nothing if chance decides.
  std::optional<bool> holds;
  /// In the machine's own time; 0 if the row is not on cooldown.
  Time cooldown_left;
};

/// `index` counts as in `last_row`, and `numbers` are what `event.NAME` reads. It asks the game's guards that the `if`
/// reads, but draws no chance and reports no error.
KINECUE_API std::optional<RowInfo> row(const World& world, Machine machine, std::size_t index,
                                       List<Number> numbers = {});

/// The age at which an instance expires; `Time::forever()` while it goes on looping, or is held by its parent.
KINECUE_API std::optional<Time> lifetime(const World& world, Effect effect);

/// What `Effects::counters` does not count.
struct PoolInfo {
  std::size_t lingering = 0;
  /// The live instances of all the rows in its group; 0 if it has none.
  std::size_t live_in_group = 0;
};

KINECUE_API std::optional<PoolInfo> pool(const World& world, Name row);

}  // namespace kinecue::inspect
