#include "cli/names/listing.hpp"

#include <optional>
#include <set>
#include <utility>

#include "kinecue/inspect.hpp"

namespace kinecue::cli {
namespace {

using inspect::Kind;
using inspect::Node;

/// A name that is already there keeps its description.
void add(Constants& constants, std::string_view name, std::string_view description = {}) {
  constants.try_emplace(std::string(name), Constant{std::string(description)});
}

void add_all(Constants& constants, const std::vector<Name>& names) {
  for (const Name name : names) add(constants, name.text());
}

void add_keys(Constants& constants, const Node& map) {
  for (const Node& child : map.children) add(constants, child.key);
}

/// What the steps of one tween say, without those of the tweens that it plays.
struct OwnSteps {
  void read(const Node& step) {
    if (const Node& label = step["emit"]) {
      add(labels, label.text);
      add_keys(numbers, step["with"]);
    }
    if (const Node& tween = step["play"]) played.insert(tween.text);
    if (const Node& body = step["do"]) read(body);
    for (const std::string_view list : {"sequence", "parallel"}) {
      for (const Node& inner : step[list].children) read(inner);
    }
  }

  Constants labels;
  Constants numbers;
  std::set<std::string> played;
};

/// The names in the states and rows of one machine.
struct MachineNames {
  void read_states(const Node& parent) {
    for (const Node& state : parent["states"].children) {
      add(states, state.key, state["description"].text);
      read_actions(state["enter"]);
      read_actions(state["exit"]);
      read_states(state);
    }
  }

  void read_actions(const Node& actions) {
    for (const Node& action : actions.children) {
      read_actions(action["then"]);
      read_actions(action["else"]);
      // What is sent to a role is an event of the machines there.
      if (action["to"] && action["to"].text != "self") continue;
      const Node& event = action["raise"] ? action["raise"] : action["send"];
      if (event) add(events, event.text);
      if (action["emit"]) add(labels, action["emit"].text);
      if (event || action["emit"] || action["call"]) add_keys(numbers, action["with"]);
    }
  }

  Constants states;
  Constants events;
  Constants labels;
  Constants numbers;
};

class Lister {
 public:
  explicit Lister(const Library& library) : library_(library) {}

  std::vector<NameGroup> list() && {
    add_definitions("tweens", Kind::tween);
    add_definitions("machines", Kind::machine);
    add_definitions("effects", Kind::effect);
    add_definitions("effect_groups", Kind::group);
    add_definitions("columns", Kind::column);
    add_definitions("properties", Kind::property);
    add_definitions("eases", Kind::ease);
    add_definitions("host_eases", Kind::host_ease);
    add_definitions("host_actions", Kind::host_action);
    add_definitions("host_guards", Kind::host_guard);
    add_tweens();
    for (const std::string_view machine : library_.machines()) add_machine(std::string(machine));
    for (const EffectRow& row : library_.effects()) add_row(row);
    add_properties();
    add_res_types();
    // `EffectRow` takes a column's name as text, to which a `Name` does not convert.
    group("columns").type = ConstantType::text;

    std::vector<NameGroup> groups;
    for (auto& entry : groups_) groups.push_back(std::move(entry.second));
    return groups;
  }

 private:
  NameGroup& group(std::string_view title) { return groups_.try_emplace(title, NameGroup{title}).first->second; }

  void add_definitions(std::string_view title, Kind kind) {
    for (const auto& [name, description] : inspect::definitions(library_, kind)) {
      add(group(title).constants, name, description);
    }
  }

  void add_tweens() {
    // `inspect::steps` would not do, as it leaves out a step whose `if` is false at the parameters' defaults.
    std::map<std::string, OwnSteps> steps;
    for (const std::string_view name : library_.tweens()) {
      const std::string tween(name);
      const Node data = inspect::data(library_, Kind::tween, name);
      steps[tween].read(data);
      add_keys(group("params").owners[tween], data["params"]);
      add_all(group("tween_roles").owners[tween], inspect::tween(library_, name)->roles);
      for (const Node& tag : data["tags"].children) add(group("tags").constants, tag.text);
      if (const Node& set = data["exclusive"]) add(group("exclusive_sets").constants, set.text);
    }
    for (const auto& entry : steps) add_labels(entry.first, steps);
  }

  /// A playback also emits the labels of the tweens that its tween plays.
  void add_labels(const std::string& tween, const std::map<std::string, OwnSteps>& steps) {
    Constants& labels = group("tween_labels").owners[tween];
    Constants& numbers = group("tween_numbers").owners[tween];
    std::set<std::string_view> seen;
    for (std::vector<const OwnSteps*> waiting = {&steps.at(tween)}; !waiting.empty();) {
      const OwnSteps& own = *waiting.back();
      waiting.pop_back();
      labels.insert(own.labels.begin(), own.labels.end());
      numbers.insert(own.numbers.begin(), own.numbers.end());
      for (const std::string& played : own.played) {
        if (seen.insert(played).second) waiting.push_back(&steps.at(played));
      }
    }
  }

  void add_machine(const std::string& machine) {
    const Node data = inspect::expanded_machine(library_, machine);
    const std::optional<inspect::MachineInfo> info = inspect::machine(library_, machine);
    MachineNames found;
    found.read_states(data);
    for (const Node& row : data["transitions"].children) found.read_actions(row["do"]);
    add_all(found.events, info->events);
    add_all(found.numbers, info->event_numbers);
    if (info->declared_events) {
      for (const auto& [event, numbers] : *info->declared_events) {
        add(found.events, event.text());
        add_all(found.numbers, numbers);
      }
    }
    group("states").owners[machine] = std::move(found.states);
    group("events").owners[machine] = std::move(found.events);
    group("machine_labels").owners[machine] = std::move(found.labels);
    group("machine_numbers").owners[machine] = std::move(found.numbers);
    add_keys(group("variables").owners[machine], data["variables"]);
    add_all(group("machine_roles").owners[machine], info->roles);
  }

  void add_row(const EffectRow& row) {
    const Node data = inspect::data(library_, Kind::effect, row.id());
    if (!row.name().empty()) add(group("effects").constants, row.name(), data["description"].text);
    // The game can read an undeclared column too. These calls give nothing for a built-in one.
    for (const Node& cell : data.children) {
      if (row.text(cell.key) || row.number(cell.key) || row.boolean(cell.key) || row.vector(cell.key)) {
        add(group("columns").constants, cell.key);
      }
    }
  }

  void add_properties() {
    // It stands for `rotation.z`, so the library does not list it.
    add(group("properties").constants, "angle");
    for (const inspect::Property& property : inspect::properties(library_)) {
      const std::string name(property.name.text());
      add(group("properties").constants, name);
      if (property.initial.size == 1 || property.type == PropertyType::quat) continue;
      const std::string_view letters = property.type == PropertyType::color ? "rgba" : "xyzw";
      for (const char letter : letters.substr(0, property.initial.size)) {
        add(group("components").constants, name + '.' + letter);
      }
    }
  }

  void add_res_types() {
    NameGroup& res_types = group("res_types");
    res_types.type = ConstantType::number;
    for (const inspect::Definition& res_type : inspect::definitions(library_, Kind::res_type)) {
      const double number = inspect::data(library_, Kind::res_type, res_type.name).number;
      res_types.constants[std::string(res_type.name)].number = static_cast<std::int32_t>(number);
    }
  }

  const Library& library_;
  std::map<std::string_view, NameGroup> groups_;
};

}  // namespace

std::vector<NameGroup> list_names(const Library& library) { return Lister(library).list(); }

}  // namespace kinecue::cli
