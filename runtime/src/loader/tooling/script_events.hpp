// Checks the items of `expect_events` and `expect_no_events`. An event that could never happen is an error, or else a
// misspelt one would pass for absent.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "kinecue/events.hpp"
#include "loader/tooling/script_scope.hpp"

namespace kinecue::detail::script {

class ExpectedEvents {
 public:
  explicit ExpectedEvents(ScriptScope& scope);

  void note_start(const std::string& machine, const std::string& target);
  /// The scope has new data. The names of the old stay known, since its events may be expected after the reload.
  void note_reload();

  /// Something has been started on this target, or attached to it.
  void note_host(const std::string& target) { hosts_.insert(target); }

  /// A list, with a map for each event.
  Data decode(const Node& node);
  bool names_error(std::string_view name) const { return errors_.contains(name); }

 private:
  template <class Mapped>
  using ByName = std::map<std::string, Mapped, std::less<>>;
  using Names = std::set<std::string, std::less<>>;

  void learn_new_data();
  void learn(const StepDef& step);
  void learn(const StateDef& state);
  void learn(const std::vector<ActionDef>& actions);
  void learn_states(const std::string& machine);

  Data decode_event(const Node& node);
  std::string decode_name(const Node& node, EventType type, const Data& event);
  std::string decode_machine(const Node& node);
  void check_parent(const Node& target, const std::string& effect);
  std::string decode_state(const Node& node, const std::string& target);
  std::string decode_effect(const Node& node, bool may_be_unknown);
  Data decode_reason(const Node& node, EventType type);
  Data decode_numbers(const Node& node, EventType type, const std::string& name);
  template <class Known>
  std::string known_name(const Node& node, Kind kind, std::string_view noun, const Known& known,
                         std::string advice = {});

  ScriptScope& scope_;
  const FieldList fields_;
  /// The data that the script has run on. It is read when an event is first expected, so other scripts pay nothing.
  std::vector<const Tables*> data_;
  std::size_t learnt_ = 0;

  Names tweens_;
  Names machines_;
  /// Each with the names of its numbers.
  ByName<Names> labels_;
  ByName<Names> actions_;
  /// The id of each effect, by id and by name.
  ByName<std::string> effects_;
  /// The machines that have been started, each with its targets; and for each of their states, those that have it.
  ByName<Names> started_;
  ByName<Names> states_;
  Names hosts_;
  Names errors_;
};

}  // namespace kinecue::detail::script
