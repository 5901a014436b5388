// The events that machines send to each other.
#pragma once

#include <cstdint>
#include <span>

#include "core/core.hpp"
#include "core/slot_pool.hpp"
#include "machines/run/machine_store.hpp"
#include "machines/run/step_context.hpp"

namespace kinecue::detail::machines {

class MachineRunner;

/// A letter is deferred work: it arrives at the tick that it was posted, once its sender has run to completion. So none
/// is waiting between the game's calls.
class Mail final : private DeferredTask {
 public:
  Mail(Core& core, MachineStore& store, MachineRunner& runner)
      : core_(core), store_(store), runner_(runner), letters_(core.memory) {}

  /// To the machines on each target of the sender's role with that hash. The names' text must outlast the call that is
  /// under way.
  void post(const StepContext& sender, std::uint64_t role, Name event, std::span<const Number> numbers);

 private:
  struct Letter {
    explicit Letter(Memory* memory) : numbers(memory) {}

    Origin sender;
    Target target;
    Name event;
    Vector<Number> numbers;
  };

  void run_deferred(std::uint32_t index, std::uint32_t generation, bool cut) override;
  void deliver(const Letter& letter);

  Core& core_;
  MachineStore& store_;
  MachineRunner& runner_;
  SlotPool<Letter, Handle<Letter>> letters_;
};

/// Whether the chart's `events` have the event with all of those numbers. If not, it reports that.
bool check_declared(EventLog& log, const Chart& chart, const Name& event, std::span<const Number> numbers,
                    const Origin& origin);

}  // namespace kinecue::detail::machines
