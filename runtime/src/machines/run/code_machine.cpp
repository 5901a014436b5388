#include "machines/run/code_machine.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "defs/names.hpp"
#include "machines/compile/dispatch_tables.hpp"
#include "machines/compile/state_tree.hpp"
#include "machines/run/machine_host.hpp"

namespace kinecue {
namespace detail {
namespace {

/// As deep as a file can nest them.
constexpr std::size_t deepest_state = 64;

std::string fault_of_name(std::string_view name, NameKind kind) {
  const std::optional<NameFault> fault = check_new_name(name, kind);
  return fault ? fault->message : "";
}

StateDef& follow(StateDef& top, const std::vector<std::size_t>& path) {
  StateDef* state = &top;
  for (const std::size_t child : path) state = &state->states[child];
  return *state;
}

/// Returns the first fault.
std::string add_states(CodeChart& code) {
  NameMap ids;
  // For each state, which child to take at each level.
  std::vector<std::vector<std::size_t>> paths;
  const StateClass* owned_class = nullptr;
  for (const CodeState& state : code.states) {
    if (std::string fault = fault_of_name(state.name, NameKind::state); !fault.empty()) return fault;
    const std::uint32_t parent = ids.find(Name(state.parent).hash());
    if (parent == none && !state.parent.empty()) {
      return "the parent " + quote(state.parent) + " is not listed before " + quote(state.name);
    }
    if (owned_class != nullptr && !MachineHost::agree_on_owner(*owned_class, state.state_class)) {
      return "the class of " + quote(state.name) + " takes another type of owner than an earlier one";
    }
    if (MachineHost::takes_owner(state.state_class)) owned_class = &state.state_class;

    std::vector<std::size_t> path = parent != none ? paths[parent] : std::vector<std::size_t>();
    if (path.size() == deepest_state) return "its states are nested more than 64 deep";
    std::vector<StateDef>& siblings = follow(code.def.root, path).states;
    path.push_back(siblings.size());
    siblings.emplace_back().name.text = state.name;
    ids.insert(Name(state.name).hash(), static_cast<std::uint32_t>(paths.size()));
    paths.push_back(std::move(path));
  }
  return {};
}

std::string compile(CodeChart& code) {
  if (std::string fault = fault_of_name(code.def.root.name.text, NameKind::machine); !fault.empty()) return fault;
  if (std::string fault = add_states(code); !fault.empty()) return fault;
  Report report;
  if (!machines::fits_state_limit(code.def, report) ||
      !machines::StateTree(code.def, false, code.chart, report).is_sound()) {
    return report.problems().front().message;
  }
  machines::build_dispatch_tables(code.chart);
  return {};
}

}  // namespace
}  // namespace detail

CodeMachine::CodeMachine(Name name, List<CodeState> states) {
  auto code = std::make_shared<detail::CodeChart>();
  code->def.root.name.text = name.to_string();
  code->states.assign(states.begin(), states.end());
  code->fault = detail::compile(*code);
  chart_ = std::move(code);
}

}  // namespace kinecue
