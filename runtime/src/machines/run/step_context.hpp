// What the parts of the interpreter share while they run one machine.
#pragma once

#include "core/core.hpp"
#include "machines/compile/chart.hpp"
#include "machines/run/live_machine.hpp"

namespace kinecue::detail {
class EffectSystem;
class MachineHost;
class TargetSystem;
class TweenSystem;
class Values;
}  // namespace kinecue::detail

namespace kinecue::detail::machines {

class Mail;
class RowListener;

/// The parts of the world that machines act on.
struct Services {
  Core& core;
  TargetSystem& targets;
  Values& values;
  TweenSystem& tweens;
  EffectSystem& effects;
  MachineHost& host;
  Mail& mail;
  const RowListener& row_listener;
};

struct StepContext {
  StepContext(const Services& world, LiveMachine& running)
      : services(world), core(world.core), machine(running), details(*running.details), chart(*running.chart) {}

  /// The present tick, in the machine's own time.
  Ticks local_now() const { return machine.clock.local(core.now); }

  const Services& services;
  Core& core;
  LiveMachine& machine;
  LiveMachine::Details& details;
  const Chart& chart;
};

}  // namespace kinecue::detail::machines
