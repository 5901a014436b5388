#include "machines/run/rebuild.hpp"

#include <algorithm>

namespace kinecue::detail::machines {
namespace {

/// A set of states inside `outer` that can all be active together.
class CompatibleStates {
 public:
  CompatibleStates(const Chart& chart, StateId outer, Memory& memory)
      : chart_(chart), outer_(outer), slots_(chart.states[outer].slot_count - 1U, no_state, &memory) {}

  /// Adds the state and its ancestors. Returns false, and adds nothing, if another state has one of their slots.
  bool add(StateId state) {
    if (state == no_state || !chart_.contains(outer_, state) || chart_.states[state].is_history()) return false;
    for (StateId step = state; step != outer_; step = chart_.states[step].parent) {
      if (slot_of(step) != no_state && slot_of(step) != step) return false;
    }
    for (StateId step = state; step != outer_; step = chart_.states[step].parent) slot_of(step) = step;
    return true;
  }

  std::span<const StateId> slots() const { return slots_; }

 private:
  StateId& slot_of(StateId state) { return slots_[chart_.states[state].slot - chart_.states[outer_].slot - 1U]; }

  const Chart& chart_;
  StateId outer_;
  Vector<StateId> slots_;
};

class Rebuilder {
 public:
  Rebuilder(LiveMachine& machine, MachineImage& image, NameStore& names, Memory& memory)
      : machine_(machine),
        chart_(*machine.chart),
        image_(image),
        names_(names),
        memory_(memory),
        kept_(image.states.size(), no_state, &memory),
        rows_(image.after_hashes.size(), none, &memory) {}

  void rebuild() {
    keep_states();
    keep_variables_and_roles();
    for (const MachineImage::History& history : image_.histories) keep_history(history);
    for (std::size_t saved = 0; saved < kept_.size(); ++saved) {
      if (kept_[saved] != no_state) match_timed_rows(kept_[saved], image_.states[saved].after_hashes);
    }
    for (const MachineImage::SavedTimer& timer : image_.timers) keep_timer(timer);
    for (const MachineImage::SavedCooldown& saved : image_.cooldowns) {
      const std::uint32_t cooldown = chart_.cooldown_ids.find(saved.key);
      if (cooldown != none) machine_.details->cooldown_ends[cooldown] = saved.end;
    }
    for (const MachineImage::SavedOwned& owned : image_.owned) {
      const StateId state = kept_[owned.state];
      if (state == no_state) {
        image_.orphaned.push_back({state, owned.playback, owned.effect});
        continue;
      }
      machine_.details->own({state, owned.playback, owned.effect});
      if (chart_.states[state].owned.empty()) machine_.set(LiveMachine::owns_unlisted, true);
    }
  }

 private:
  StateId find_state(std::uint64_t hash) const { return static_cast<StateId>(chart_.state_ids.find(hash)); }

  // Leaves are added first, so that a leaf which has moved to another parent is kept, and its old parent is not.
  void keep_states() {
    CompatibleStates chosen(chart_, root, memory_);
    const auto keep = [&](std::size_t saved) {
      const StateId state = chart_.find_state(image_.states[saved].name);
      if (!chosen.add(state) || machine_.is_active(state)) return;
      kept_[saved] = state;
      machine_.slots()[chart_.states[state].slot] = {image_.states[saved].entered, state};
    };
    for (std::size_t saved = 0; saved < kept_.size(); ++saved) {
      if (image_.states[saved].is_leaf) keep(saved);
    }
    for (std::size_t saved = kept_.size(); saved-- > 0;) keep(saved);
    const auto finishes = [&](StateId state) { return state != no_state && chart_.finishes_machine(state); };
    machine_.set(LiveMachine::finished, image_.finished && std::ranges::any_of(kept_, finishes));
  }

  void keep_variables_and_roles() {
    for (const MachineImage::SavedVariable& saved : image_.variables) {
      const std::uint32_t index = chart_.variable_ids.find(saved.name);
      if (index != none && chart_.def->variables[index].is_boolean == saved.is_boolean) {
        machine_.variables()[index] = saved.value;
      }
    }
    machine_.take_roles(image_.roles, [](const MachineImage::SavedRole& saved) { return saved.name; });
  }

  void keep_history(const MachineImage::History& history) {
    const StateId named = find_state(history.first_history_child);
    const bool is_history = named != no_state && chart_.states[named].is_history();
    const StateId parent = is_history ? chart_.states[named].parent : find_state(history.parent);
    if (parent == no_state || chart_.states[parent].history_slots.empty()) return;

    CompatibleStates chosen(chart_, parent, memory_);
    const std::span<const std::uint64_t> remembered = history.states.of(image_.remembered);
    bool remembers = false;
    for (auto state = remembered.rbegin(); state != remembered.rend(); ++state) {
      remembers = chosen.add(find_state(*state)) || remembers;
    }
    if (!remembers) return;
    // An empty first slot means that nothing is remembered. Under a parallel parent it is the first region's, which may
    // be new, so it is filled here.
    chosen.add(chart_.first_child(parent));
    const IndexRange saved = chart_.states[parent].history_slots;
    std::ranges::copy(chosen.slots().first(saved.size()), machine_.details->history.begin() + saved.first);
  }

  /// Pairs the state's rows with the saved ones that have the same `after`, in table order.
  void match_timed_rows(StateId state, IndexRange after_hashes) {
    std::uint32_t first_free = after_hashes.first;
    const std::uint32_t end = after_hashes.last;
    for (std::uint32_t row = chart_.states[state].first_timed_row; row != none; row = chart_.rows[row].next) {
      while (first_free < end && rows_[first_free] != none) ++first_free;
      std::uint32_t saved = first_free;
      while (saved < end && (rows_[saved] != none || image_.after_hashes[saved] != chart_.rows[row].after_hash))
        ++saved;
      if (saved < end) {
        rows_[saved] = row;
      } else if (!machine_.is(LiveMachine::finished)) {
        image_.unarmed_rows.push_back(row);
      }
    }
  }

  void keep_timer(const MachineImage::SavedTimer& saved) {
    const std::uint32_t row = saved.after != none ? rows_[saved.after] : none;
    if (machine_.is(LiveMachine::finished) || (saved.after != none && row == none)) return;
    const std::uint64_t id = row == none ? saved.id : chart_.rows[row].source;
    Timer timer{row, id, row == none ? names_.keep(saved.event) : Name(), Vector<Number>(&memory_), saved.to};
    for (const Number& number : saved.numbers.of(image_.numbers)) {
      timer.numbers.push_back({names_.keep(number.name), number.value});
    }
    machine_.details->timers.add(saved.deadline, std::move(timer));
  }

  LiveMachine& machine_;
  const Chart& chart_;
  MachineImage& image_;
  NameStore& names_;
  Memory& memory_;
  /// For each of the image's states and `after` rows, what it is in this chart.
  Vector<StateId> kept_;
  Vector<std::uint32_t> rows_;
};

}  // namespace

void rebuild(LiveMachine& machine, MachineImage& image, NameStore& names, Memory& memory) {
  machine.clock = image.clock;
  machine.details->random = image.random;
  Rebuilder(machine, image, names, memory).rebuild();
}

}  // namespace kinecue::detail::machines
