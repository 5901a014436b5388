// What a `CodeMachine` holds, and how it is compiled.
#pragma once

#include <span>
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

/// Fills in the rest of a `code` that has its name and `states`. `owner_types` has, for each state, the tag of the type
/// of owner that its class takes, or null. Returns the first fault, or nothing.
std::string compile_code_chart(CodeChart& code, std::span<const void* const> owner_types);

}  // namespace kinecue::detail
