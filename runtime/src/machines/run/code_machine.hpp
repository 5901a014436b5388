// What a `CodeMachine` holds.
#pragma once

#include <string>
#include <vector>

#include "defs/machine.hpp"
#include "kinecue/code_machine.hpp"
#include "machines/compile/chart.hpp"

namespace kinecue::detail {

struct CodeChart {
  MachineDef def;
  std::vector<CodeState> states;
  machines::Chart chart;
  /// Why it cannot be run; empty if it can.
  std::string fault;
};

}  // namespace kinecue::detail
