#include "cli/test/coverage.hpp"

#include <algorithm>
#include <tuple>

#include "cli/text.hpp"
#include "kinecue/library.hpp"
#include "kinecue/tooling.hpp"

namespace kinecue::cli {
namespace {

template <class Visit>
void for_each_state(const inspect::Node& parent, const Visit& visit) {
  for (const inspect::Node& state : parent["states"].children) {
    visit(state);
    for_each_state(state, visit);
  }
}

void append_content(std::string& key, const inspect::Node& node) {
  key.append(node.key).append(1, '\0').append(node.text).append(1, '(');
  for (const inspect::Node& child : node.children) append_content(key, child);
  key += ')';
}

std::string row_text(const inspect::Node& row) {
  std::string text;
  for (const char* key : {"from", "event", "after", "if", "to"}) {
    const inspect::Node& value = row[key];
    if (!value) continue;
    const std::string items = value.children.empty() ? value.text : join(value.children, &inspect::Node::text);
    text.append(text.empty() ? "" : ", ").append(key).append(": ") +=
        value.children.size() > 1 ? '[' + items + ']' : items;
  }
  return '{' + text + '}';
}

/// The definition of each state, by its machine and its name.
std::map<std::pair<std::string_view, std::string_view>, const inspect::Symbol*> state_symbols(
    const inspect::Index& index) {
  std::map<std::pair<std::string_view, std::string_view>, const inspect::Symbol*> states;
  for (std::size_t at = 0; at < index.symbols.size(); ++at) {
    const inspect::Symbol& state = index.symbols[at];
    if (state.kind != inspect::Kind::state || state.definition != at) continue;
    const inspect::Symbol* machine = &state;
    while (machine->parent) machine = &index.symbols[*machine->parent];
    states[{machine->name, state.name}] = &state;
  }
  return states;
}

struct Gap {
  std::size_t file;
  std::uint32_t line;
  std::uint32_t column;
  std::string text;
};

}  // namespace

Coverage::Written& Coverage::written(const std::shared_ptr<const Library>& library, const std::string& machine) {
  const auto [found, is_new] = machines_.try_emplace({library, machine});
  Written& parts = found->second;
  if (!is_new) return parts;
  parts.data = inspect::data(*library, inspect::Kind::machine, machine);
  for_each_state(parts.data, [&](const inspect::Node& state) {
    if (state["use"]) parts.uses[state.key] = state["use"].text;
  });
  std::map<std::string, std::size_t> repeats;
  for (const inspect::Node& row : parts.data["transitions"].children) {
    std::string key;
    append_content(key, row);
    parts.row_keys.push_back(key + std::to_string(repeats[key]++));
  }
  return parts;
}

Coverage::Part Coverage::origin_of(const std::shared_ptr<const Library>& library, std::string machine,
                                   std::string_view state) {
  for (std::size_t slash = state.find('/'); slash != state.npos; slash = state.find('/')) {
    machine = written(library, machine).uses.at(std::string(state.substr(0, slash)));
    state.remove_prefix(slash + 1);
  }
  return {std::move(machine), std::string(state)};
}

void Coverage::add_state(const std::shared_ptr<const Library>& library, Name machine, std::string_view state) {
  entered_.insert(origin_of(library, machine.to_string(), state));
}

// The rows of one copy are in the order that its machine has them.
void Coverage::add_row(const std::shared_ptr<const Library>& library, Name machine, std::size_t row) {
  std::vector<Part>& rows = written(library, machine.to_string()).expanded_rows;
  if (rows.empty()) {
    std::map<std::string, std::size_t> counts;
    for (const inspect::Node& expanded : inspect::expanded_machine(*library, machine)["transitions"].children) {
      const std::string& copy = expanded["copied_into"].text;
      const std::string owner = origin_of(library, machine.to_string(), copy.empty() ? copy : copy + '/').first;
      rows.emplace_back(owner, written(library, owner).row_keys.at(counts[copy]++));
    }
  }
  fired_.insert(rows.at(row));
}

std::string Coverage::report() {
  const std::shared_ptr<const Library>& library = index_.loaded.library;
  const auto symbols = state_symbols(index_);
  std::vector<Gap> gaps;
  std::size_t state_count = 0;
  for (const std::string_view name : library->machines()) {
    const std::string machine(name);
    for_each_state(written(library, machine).data, [&](const inspect::Node& state) {
      // A history state only leads to others, and is never entered itself.
      if (state["type"].text.ends_with("history")) return;
      ++state_count;
      if (entered_.contains({machine, state.key})) return;
      const inspect::Symbol& place = *symbols.at({machine, state.key});
      gaps.push_back({place.file, place.line, place.column, machine + " never entered the state " + quote(state.key)});
    });
  }
  const std::size_t states_missed = gaps.size();

  std::map<std::string_view, std::size_t> counts;
  for (const inspect::Index::Row& place : index_.rows) {
    const Written& machine = written(library, place.machine);
    const std::size_t row = counts[place.machine]++;
    if (fired_.contains({place.machine, machine.row_keys.at(row)})) continue;
    gaps.push_back({place.file, place.line, place.column,
                    place.machine + " never fired the row " + row_text(machine.data["transitions"][row])});
  }
  const std::size_t rows_missed = gaps.size() - states_missed;

  std::ranges::stable_sort(gaps, {}, [](const Gap& gap) { return std::tuple(gap.file, gap.line, gap.column); });
  std::string text;
  for (const Gap& gap : gaps) {
    text += tooling::printable(index_.files[gap.file] + ':' + std::to_string(gap.line) + ": " + gap.text) + '\n';
  }
  return text + "reached " + std::to_string(state_count - states_missed) + " of " + counted(state_count, "state") +
         " and " + std::to_string(index_.rows.size() - rows_missed) + " of " + counted(index_.rows.size(), "row") +
         '\n';
}

}  // namespace kinecue::cli
