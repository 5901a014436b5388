// A machine that is built wholly in code.
#pragma once

#include <memory>
#include <string>

#include "kinecue/arguments.hpp"
#include "kinecue/export.hpp"
#include "kinecue/state.hpp"

namespace kinecue {

namespace detail {
struct CodeChart;
}

/// A state of a `CodeMachine`.
struct CodeState {
  std::string name;
  StateClass state_class;
  /// A state listed before this one, or empty for the top level.
  std::string parent = {};
};

/// A machine made wholly of state classes, which moves by `change_state`. The first state, and the first child of each
/// parent, is entered by default. It is immutable and cheap to copy; give it to `Machines::define` of any world.
class KINECUE_API CodeMachine {
 public:
  CodeMachine(Name name, List<CodeState> states);

 private:
  friend class Machines;

  std::shared_ptr<const detail::CodeChart> chart_;
};

}  // namespace kinecue
