#include "preview/server/script_writer.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "cli/text.hpp"
#include "kinecue/tooling.hpp"

namespace kinecue::previewer {
namespace {

/// In one `expect_events`. Errors do not count, since a script fails on any that it does not list.
constexpr std::size_t most_expected_events = 12;

/// In quotes, unless YAML reads it as this text without them.
std::string yaml_text(const std::string& text) {
  const auto is_letter = [](char letter) { return (letter >= 'a' && letter <= 'z') || letter == '_'; };
  const auto is_plain = [&](char letter) { return is_letter(letter) || (letter >= '.' && letter <= '9'); };
  const bool needs_no_quotes = !text.empty() && is_letter(text[0]) && std::ranges::all_of(text, is_plain) &&
                               text != "true" && text != "false" && text != "null";
  return needs_no_quotes ? text : Json(text).dump();
}

/// On one line.
std::string yaml_of(const Json& value) {
  if (value.is_array()) return '[' + cli::join(value, yaml_of) + ']';
  if (value.is_object()) {
    const auto entry = [](const auto& member) { return yaml_text(member.first) + ": " + yaml_of(member.second); };
    return '{' + cli::join(value.get_ref<const Json::object_t&>(), entry) + '}';
  }
  if (value.is_string()) return yaml_text(value);
  return value.is_number() ? cli::number_text(value) : value.dump();
}

/// A script's names cannot have brackets, and a role's must not be taken for the machine's handle.
std::string script_name_of(const Actor& actor) {
  if (actor.role.empty()) return "target";
  std::string name = "role." + actor.name;
  std::ranges::replace(name, '[', '.');
  std::erase(name, ']');
  return name;
}

class ScriptWriter {
 public:
  ScriptWriter(const Data& data, std::string_view machine, std::uint64_t seed) : run_(data, machine, seed) {
    text_ = "# Recorded in kinecue preview. Keep it among the data, and kinecue test runs it.\n";
    text_ += "seed: " + std::to_string(seed) + "\ntargets:\n";
    Json roles = Json::object();
    for (const Actor& actor : run_.scene().cast().actors) {
      Json values = actor.values;
      if (actor.start() != glm::dvec3(0)) values["position"] = json_of(actor.start());
      text_ += "  " + yaml_text(script_name_of(actor)) + ": " + yaml_of(values) + '\n';
      if (actor.is_member) roles[actor.role].push_back(script_name_of(actor));
      if (!actor.is_member && !actor.role.empty()) roles[actor.role] = script_name_of(actor);
    }
    text_ += "script:\n";
    add_line("{start: " + yaml_text(std::string(machine)) + ", target: target, as: machine" +
             (roles.empty() ? "" : ", roles: " + yaml_of(roles)) + '}');
    expect();
  }

  void advance_to(Time time) {
    if (time <= run_.now()) return;
    add_line("advance: " + cli::rounded_text((time - run_.now()).seconds(), 1e6));
    while (run_.now() < time) {
      run_.advance_frame(deadline_);
      collect_events();
    }
    expect();
  }

  void carry_out(const Deed& deed) {
    if (!run_.can_do(deed)) return;
    // A test takes such an event for a misspelling, and fails.
    if (deed.kind == Deed::Kind::send && run_.chart().rows_waiting_for(deed.name).empty()) {
      text_ += "  # No row waits for " + tooling::printable(yaml_text(deed.name)) + ", so it is not sent.\n";
      return;
    }
    add_lines_of(deed);
    run_.carry_out(deed);
    // After a deed the states are always expected, since it may matter that they stay as they are.
    expected_.erase("machine.states");
    expect();
  }

  std::string finish() && { return std::move(text_); }

 private:
  void add_line(const std::string& line) { text_ += "  - " + line + '\n'; }

  void add_lines_of(const Deed& deed) {
    const std::string name = yaml_text(deed.name);
    if (deed.kind == Deed::Kind::send) {
      const Json numbers = run_.chart().numbers_with(deed.name, deed.value);
      add_line("{send: " + name + ", to: machine" + (numbers.empty() ? "" : ", with: " + yaml_of(numbers)) + '}');
    } else if (deed.kind == Deed::Kind::set) {
      add_line("{set: machine, values: {" + name + ": " + yaml_of(deed.value) + "}}");
    } else if (deed.kind == Deed::Kind::guard) {
      add_line("{guard: " + name + ", to: " + yaml_of(deed.value) + '}');
    } else {
      const Actor& actor = run_.scene().cast().actors[*run_.scene().find(deed.name)];
      add_line("{write: " + yaml_text(script_name_of(actor)) +
               ", values: {position: " + yaml_of(json_of(deed.place() - actor.origin())) + "}}");
      add_line("advance: 0");
    }
  }

  void collect_events() {
    for (const Json& line : run_.scene().take_lines()) {
      const std::string& type = line["type"].get_ref<const std::string&>();
      const Json item = {{type, line["name"]}};
      const bool is_telling = type == "state_entered" || type == "emitted" || type == "called";
      if (type == "error" ? errors_.insert(line["name"]).second : is_telling && events_.size() < most_expected_events) {
        events_.push_back(item);
      }
    }
  }

  /// What differs from when it was last expected.
  void expect() {
    collect_events();
    const Machines& machines = run_.scene().world().machines();
    Json now = {{"machine.alive", false}};
    if (machines.is_alive(run_.machine())) now = {{"machine.states", Json::array()}};
    for (const Name state : machines.current_states(run_.machine())) now["machine.states"].push_back(state.text());
    for (const Variable& variable : machines.variables(run_.machine())) {
      now["machine.variables." + variable.name.to_string()] = json_of(variable);
    }
    // What the variables start at is the data's, and no outcome.
    const bool is_first_look = expected_.empty();
    Json changed = Json::object();
    for (const auto& [path, value] : now.items()) {
      if (is_first_look && path.starts_with("machine.variables.")) continue;
      if (expected_[path] != value) changed[path] = value;
    }
    expected_ = std::move(now);
    if (!changed.empty()) add_line("expect: " + yaml_of(changed));
    if (!events_.empty()) add_line("expect_events: " + yaml_of(std::exchange(events_, Json::array())));
    errors_.clear();
  }

  MachineRun run_;
  Deadline deadline_;
  std::string text_;
  Json expected_ = Json::object();
  Json events_ = Json::array();
  std::set<std::string> errors_;
};

}  // namespace

std::string write_script(const Data& data, std::string_view machine, std::uint64_t seed, std::span<const Deed> deeds,
                         Time end) {
  ScriptWriter writer(data, machine, seed);
  for (const Deed& deed : deeds) {
    writer.advance_to(deed.time);
    writer.carry_out(deed);
  }
  writer.advance_to(end);
  return std::move(writer).finish();
}

}  // namespace kinecue::previewer
