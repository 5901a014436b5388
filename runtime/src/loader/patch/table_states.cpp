#include "loader/patch/table_states.hpp"

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "defs/machine_fields.hpp"
#include "loader/decode/draft.hpp"

namespace kinecue::detail {
namespace {

void doubt_state_names(std::span<const Node> states, Decoder& decoder) {
  std::unordered_map<std::string, std::string_view> by_spelling;
  for (const Node& state : states) {
    const auto [first, is_new] = by_spelling.try_emplace(fold_spelling(state.text()), state.text());
    if (first->first.empty()) {
      decoder.warn(Code::suspicious, state, quote(state.text()) + " is read as the name of a state",
                   "to stay in the same state, leave the cell empty, or map it to null with 'values'");
    } else if (!is_new) {
      decoder.warn(Code::suspicious, state,
                   quote(state.text()) + " and " + quote(first->second) + " are read as two states",
                   "spell them alike, or list both under the machine's 'states'");
    }
  }
}

}  // namespace

Node states_named_by(const Node& machine, Decoder& decoder, std::pmr::memory_resource& arena) {
  std::vector<Node> states;
  std::unordered_set<std::string_view> seen = {"*"};
  bool starts_at_a_target = false;
  const Member* rows = find_field(machine, "transitions");
  for (const Node& row : rows != nullptr ? rows->value.items() : std::span<const Node>()) {
    for (const std::string_view end : {"from", "to"}) {
      const Member* names = find_field(row, end);
      if (names == nullptr) continue;
      for (const Node& name : names->value.is_list() ? names->value.items() : std::span(&names->value, 1)) {
        const bool is_name = name.is_scalar() && !name.is_null() && !is_spelling_of(name.text(), any_state);
        if (!is_name || !seen.insert(name.text()).second) continue;
        if (states.empty()) starts_at_a_target = end == "to";
        states.push_back(name);
      }
    }
  }
  if (starts_at_a_target && states.size() > 1 && find_field(machine, "initial") == nullptr) {
    decoder.warn(
        Code::suspicious, states.front(),
        "the machine starts in " + quote(states.front().text()) + ", since no row names another state before it",
        "give the machine an 'initial', or move this row down");
  }
  doubt_state_names(states, decoder);
  return {copy_into<Node>(arena, states), machine.place()};
}

}  // namespace kinecue::detail
