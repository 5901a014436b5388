#include "kinecue/code_machine.hpp"

#include <memory>
#include <utility>
#include <vector>

#include "machines/compile/code_chart.hpp"
#include "machines/run/machine_host.hpp"

namespace kinecue {

CodeMachine::CodeMachine(Name name, List<CodeState> states) {
  auto code = std::make_shared<detail::CodeChart>();
  code->def.root.name.text = name.to_string();
  code->states.assign(states.begin(), states.end());
  std::vector<const void*> owner_types;
  for (const CodeState& state : states) owner_types.push_back(detail::MachineHost::owner_type_of(state.state_class));
  code->fault = detail::compile_code_chart(*code, owner_types);
  chart_ = std::move(code);
}

}  // namespace kinecue
