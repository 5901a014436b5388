#include "machines/compile/expansion.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "machines/compile/chart.hpp"
#include "machines/compile/copies.hpp"

namespace kinecue::detail::machines {
namespace {

/// Uses that nest multiply, so a short file could ask for any amount of memory.
constexpr std::size_t largest_copied_size = 1'000'000;

/// Visits the states in document order, each with the number of levels down to it.
template <class State, class Visit>
void for_each_state(State& state, std::size_t depth, const Visit& visit) {
  // The visit may give it children, which are not visited.
  const std::size_t count = state.states.size();
  visit(state, depth);
  for (std::size_t child = 0; child < count; ++child) for_each_state(state.states[child], depth + 1, visit);
}

std::vector<const Word*> uses_of(const MachineDef& machine) {
  std::vector<const Word*> uses;
  for_each_state(machine.root, 0, [&](const StateDef& state, std::size_t /*depth*/) {
    if (!state.use.empty()) uses.push_back(&state.use);
  });
  return uses;
}

template <class Def>
NameMap index_by_name(const std::vector<Def>& defs) {
  NameMap indices;
  for (std::uint32_t index = 0; index < defs.size(); ++index) indices.insert(Name(defs[index].name.text).hash(), index);
  return indices;
}

}  // namespace

Expansion::Expansion(const Definitions& definitions, const Catalog& catalog, std::deque<MachineDef>& store,
                     Report& report)
    : definitions_(definitions), catalog_(catalog), store_(store), expanded_(definitions.machines.size()) {
  find_order(report);
}

// It keeps its own stack, as a chain of uses may be as long as the project.
void Expansion::find_order(Report& report) {
  constexpr std::uint32_t done = none - 1;
  // For each machine, its place on the path while it is there.
  std::vector<std::uint32_t> places(expanded_.size(), none);
  std::vector<Visit> path;
  const auto enter = [&](std::uint32_t machine) {
    places[machine] = size_of(path);
    path.push_back({machine, uses_of(definitions_.machines[machine])});
    expanded_[machine].has_uses = !path.back().uses.empty();
  };
  for (std::uint32_t first = 0; first < places.size(); ++first) {
    if (places[first] == none) enter(first);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.next == visit.uses.size()) {
        places[visit.machine] = done;
        order_.push_back(visit.machine);
        path.pop_back();
        continue;
      }
      const Word& use = *visit.uses[visit.next++];
      const std::uint32_t used = catalog_.machines.resolve(use, report);
      if (used == none || places[used] == done) continue;
      places[used] == none ? enter(used) : report_cycle(path, places[used], use, report);
    }
  }
}

void Expansion::report_cycle(const std::vector<Visit>& path, std::size_t first, const Word& closing,
                             Report& report) const {
  constexpr std::size_t most_shown = 8;
  const std::size_t last = std::min(path.size(), first + most_shown);
  Problem& problem = report.add(Code::cycle, closing.place, "a machine cannot contain a copy of itself: ",
                                "to start it over, give it a row that leads back to its first state");
  for (std::size_t at = first; at < last; ++at) {
    problem.message += quote(definitions_.machines[path[at].machine].root.name.text) + " uses ";
    if (at + 1 < path.size())
      problem.related.push_back({path[at].uses[path[at].next - 1]->place, "the cycle goes on here"});
  }
  problem.message += (last < path.size() ? "... uses " : "") + quote(closing.text);
}

const Expansion::Expanded& Expansion::expand(std::uint32_t machine, Report& report) {
  const MachineDef& written = definitions_.machines[machine];
  Expanded result = {.def = &written, .has_uses = expanded_[machine].has_uses};
  for_each_state(written.root, 0, [&](const StateDef& /*state*/, std::size_t depth) {
    result.state_count += depth > 0 ? 1 : 0;
    result.depth = std::max(result.depth, depth);
  });
  if (!result.has_uses) return expanded_[machine] = result;

  MachineDef& def = store_.emplace_back(written);
  const NameMap variables = index_by_name(def.variables);
  NameMap roles = index_by_name(def.roles);
  for_each_state(def.root, 0, [&](StateDef& state, std::size_t depth) {
    if (state.use.empty()) return;
    const Expanded* used = admit_copy(state, depth, report);
    if (used == nullptr) {
      result.lacks_copy = def.broken = true;
      state.with.clear();
      return;
    }
    add_copy(*used->def, state, {def, variables, roles, catalog_.host_guards}, report);
    result.state_count += used->state_count;
    result.depth = std::max(result.depth, depth + used->depth);
  });
  result.def = &def;
  return expanded_[machine] = result;
}

const Expansion::Expanded* Expansion::admit_copy(const StateDef& state, std::size_t depth, Report& report) {
  const std::uint32_t index = catalog_.machines.find(state.use.text);
  if (index == none || !state.states.empty() || state.name.empty() || copied_size_ > largest_copied_size)
    return nullptr;
  const Expanded& used = expanded_[index];
  if (used.def == nullptr || used.lacks_copy || used.state_count == 0 || used.state_count > most_states) return nullptr;
  if (depth + used.depth > deepest_state) {
    report.add(Code::limit, state.use.place, "with this copy, states are nested more than 64 deep");
    return nullptr;
  }
  copied_size_ += size_of_copy(*used.def, state.name.text.size());
  if (copied_size_ <= largest_copied_size) return &used;
  report.add(Code::limit, state.use.place,
             "the states, rows and actions that 'use' copies in this project pass the limit of 1,000,000 names here",
             "use a large machine once, and let several rows lead to that state");
  return nullptr;
}

}  // namespace kinecue::detail::machines
