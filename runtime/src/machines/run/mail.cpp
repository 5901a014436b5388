#include "machines/run/mail.hpp"

#include <algorithm>

#include "defs/scope.hpp"
#include "machines/run/machine_runner.hpp"
#include "machines/run/role_targets.hpp"

namespace kinecue::detail::machines {

void Mail::post(const StepContext& sender, std::uint64_t role, Name event, std::span<const Number> numbers) {
  for_each_target(sender, role, [&](Target target) {
    if (store_.targets[target.index].machines.empty()) return;
    // Letters wait for as long as their sender runs, so the limit on instant steps must bound their memory.
    if (!core_.admit_instants(1, event, sender.machine.origin())) return;
    const auto [handle, letter] = letters_.create_item();
    letter.sender = sender.machine.origin();
    letter.target = target;
    letter.event = event;
    letter.numbers.assign(numbers.begin(), numbers.end());
    core_.defer(*this, handle.index, handle.generation);
  });
}

void Mail::run_deferred(std::uint32_t index, std::uint32_t /*generation*/, bool cut) {
  if (!cut) deliver(letters_[index]);
  letters_.destroy(index);
}

// A target often has several machines, each with events of its own. It is an error only if none of them has this one.
void Mail::deliver(const Letter& letter) {
  const TargetRecord* target = store_.targets.find(letter.target);
  if (target == nullptr || target->machines.empty()) return;
  Vector<Machine> recipients(&core_.memory);
  for (std::uint32_t index = target->machines.first; index != none; index = store_.links()(index).next) {
    if (store_.slots[index].chart->declared.takes(letter.event)) recipients.push_back(store_.slots.handle(index));
  }
  if (recipients.empty()) {
    check_declared(core_.events, *store_.slots[target->machines.first].chart, letter.event, {}, letter.sender);
  }
  for (const Machine recipient : recipients) {
    LiveMachine* machine = store_.slots.find(recipient);
    if (machine == nullptr || machine->is(LiveMachine::stopping | LiveMachine::finished)) continue;
    if (check_declared(core_.events, *machine->chart, letter.event, letter.numbers, letter.sender)) {
      runner_.send(*machine, letter.event, letter.numbers);
    }
  }
}

bool check_declared(EventLog& log, const Chart& chart, const Name& event, std::span<const Number> numbers,
                    const Origin& origin) {
  const DeclaredEvents& declared = chart.declared;
  if (!declared.takes(event)) {
    const std::span<const Name> names = declared.names();
    const auto nearest =
        std::ranges::find_if(names, [&](Name name) { return is_near_miss(event.text(), name.text()); });
    const bool has_nearest = nearest != names.end();
    log.error(Reason::unknown, event,
              {"there is no event named {} in the machine '", chart.name.text(), has_nearest ? "'; did you mean '" : "",
               has_nearest ? nearest->text() : "", has_nearest ? "'?" : "'"},
              origin);
    return false;
  }
  const auto stray =
      std::ranges::find_if(numbers, [&](const Number& number) { return !declared.takes(event, number.name); });
  if (stray == numbers.end()) return true;
  log.error(Reason::unknown, stray->name,
            {"there is no number named {} in the event '", event.text(), "' of the machine '", chart.name.text(), "'"},
            origin);
  return false;
}

}  // namespace kinecue::detail::machines
