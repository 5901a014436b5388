#include "loader/tables/transition_cells.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <initializer_list>

#include "loader/read/cell_text.hpp"
#include "loader/read/readers.hpp"
#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

/// Enough for any row, and few enough that aliases in many cells add up to little.
constexpr std::size_t most_values_for_a_byte = 16;

bool is_any_of(const Node& key, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](std::string_view name) { return is_spelling_of(key.text(), name); });
}

}  // namespace

void TransitionMaker::make(std::vector<Member>& row) {
  actions_.clear();
  std::size_t kept = 0;
  Node first_action;
  for (Member member : row) {
    if (member.value.is_null()) continue;
    if (is_any_of(member.key, {"do", "call", "emit", "play", "spawn"})) {
      if (first_action.is_null()) first_action = member.key;
      add_actions(member);
      continue;
    }
    if (is_any_of(member.key, {"from", "event", "to"}) && member.value.is_scalar()) {
      member.value = {copy_into<Node>(arena_, names_in(member.value)), member.value.place()};
    }
    row[kept++] = member;
  }
  row.resize(kept);
  if (actions_.empty()) return;
  row.push_back({first_action.with_text("do"), Node(copy_into<Node>(arena_, actions_), actions_.front().place())});
}

/// Exact where the cell's text is the file's own; else the cell's place.
Place TransitionMaker::place_in(const Node& cell, std::size_t offset) const {
  const char* start = cell.text().data();
  const std::less<> before;
  if (before(start, sheet_.text.data()) || !before(start, sheet_.text.data() + sheet_.text.size())) return cell.place();
  return {cell.place().file, static_cast<std::uint32_t>(static_cast<std::size_t>(start - sheet_.text.data()) + offset)};
}

std::vector<Node> TransitionMaker::names_in(const Node& value) {
  if (value.is_list()) return {value.items().begin(), value.items().end()};
  if (!value.is_cell()) return {value};
  std::vector<Node> names;
  for (const std::string_view name : split_list(value, ItemKind::word)) {
    const Place place = place_in(value, static_cast<std::size_t>(name.data() - value.text().data()));
    names.emplace_back(Node::Kind::text, name, place, Node::Style::cell);
  }
  const auto is_capitalised = [](const Node& name) {
    return lower_case(char_at(name.text(), 0)) != char_at(name.text(), 0);
  };
  const bool has_only_spaces = value.text().find_first_of(",;|\n") == std::string_view::npos;
  if (names.size() > 1 && has_only_spaces && std::ranges::all_of(names, is_capitalised)) spaced_names_.push_back(value);
  return names;
}

void TransitionMaker::add_actions(const Member& cell) {
  if (!is_spelling_of(cell.key.text(), "do")) {
    for (const Node& name : names_in(cell.value)) {
      actions_.emplace_back(copy_into<Member>(arena_, std::array{Member{cell.key, name}}), name.place());
    }
    return;
  }
  const Node actions = cell.value.is_text() ? parse_yaml(cell.value) : cell.value;
  if (actions.is_list()) actions_.insert(actions_.end(), actions.items().begin(), actions.items().end());
  if (!actions.is_list() && !actions.is_null()) actions_.push_back(actions);
}

Node TransitionMaker::parse_yaml(const Node& cell) {
  Tree tree;
  Report report;
  TreeBuilder builder(tree, report);
  read_yaml(cell.text(), builder);
  for (const Problem& problem : report.problems()) {
    const Node at(Node::Kind::null, {},
                  place_in(cell, std::min<std::size_t>(problem.place.offset, cell.text().size() - 1)));
    decoder_.error(problem.code, at, "in the YAML under 'do', " + problem.message, problem.hint);
  }
  if (count_values(tree.root) <= most_values_for_a_byte * cell.text().size()) return move_into(cell, tree.root);
  decoder_.error(Code::limit, cell, "aliases make this cell more than 16 times as large", "write its actions out");
  return {};
}

/// A copy of the value that lives in the arena, with its places in the cell.
Node TransitionMaker::move_into(const Node& cell, const Node& value) {
  const Place place = place_in(cell, value.offset());
  if (value.is_scalar()) return {value.kind(), copy_into(arena_, value.text()), place, value.style()};
  std::vector<Node> items;
  for (const Node& item : value.items()) items.push_back(move_into(cell, item));
  if (value.is_list()) return {copy_into<Node>(arena_, items), place};
  std::vector<Member> members;
  for (const Member& member : value.members()) {
    members.push_back({move_into(cell, member.key), move_into(cell, member.value)});
  }
  return {copy_into<Member>(arena_, members), place};
}

}  // namespace kinecue::detail
