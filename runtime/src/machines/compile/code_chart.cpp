#include "machines/compile/code_chart.hpp"

#include <optional>
#include <string_view>
#include <utility>

#include "defs/names.hpp"
#include "machines/compile/dispatch_tables.hpp"
#include "machines/compile/state_tree.hpp"

namespace kinecue::detail {
namespace {

std::string fault_of_name(std::string_view name, NameKind kind) {
  const std::optional<NameFault> fault = check_new_name(name, kind);
  return fault ? fault->message : "";
}

StateDef& state_at(StateDef& top, const std::vector<std::size_t>& path) {
  StateDef* state = &top;
  for (const std::size_t child : path) state = &state->states[child];
  return *state;
}

/// Turns the flat list of states into the tree of the definition. Returns the first fault, or nothing.
std::string add_states(CodeChart& code, std::span<const void* const> owner_types) {
  NameMap ids;
  // For each state, the way to it from the root: which child to take at each level.
  std::vector<std::vector<std::size_t>> paths;
  const void* owner_type = nullptr;
  for (std::size_t index = 0; index < code.states.size(); ++index) {
    const CodeState& state = code.states[index];
    if (std::string fault = fault_of_name(state.name, NameKind::state); !fault.empty()) return fault;
    const std::uint32_t parent = ids.find(Name(state.parent).hash());
    if (parent == none && !state.parent.empty()) {
      return "the parent " + quote(state.parent) + " is not listed before " + quote(state.name);
    }
    if (owner_type == nullptr) owner_type = owner_types[index];
    if (owner_types[index] != nullptr && owner_types[index] != owner_type) {
      return "the class of " + quote(state.name) + " takes another type of owner than an earlier one";
    }

    std::vector<std::size_t> path = parent != none ? paths[parent] : std::vector<std::size_t>();
    if (path.size() == machines::deepest_state) return "its states are nested more than 64 deep";
    std::vector<StateDef>& siblings = state_at(code.def.root, path).states;
    path.push_back(siblings.size());
    siblings.emplace_back().name.text = state.name;
    ids.insert(Name(state.name).hash(), static_cast<std::uint32_t>(paths.size()));
    paths.push_back(std::move(path));
  }
  return {};
}

}  // namespace

std::string compile_code_chart(CodeChart& code, std::span<const void* const> owner_types) {
  if (std::string fault = fault_of_name(code.def.root.name.text, NameKind::machine); !fault.empty()) return fault;
  if (std::string fault = add_states(code, owner_types); !fault.empty()) return fault;
  Report report;
  if (!machines::fits_state_limit(code.def, report) ||
      !machines::StateTree(code.def, false, code.chart, report).is_valid()) {
    return report.problems().front().message;
  }
  machines::build_dispatch_tables(code.chart);
  return {};
}

}  // namespace kinecue::detail
