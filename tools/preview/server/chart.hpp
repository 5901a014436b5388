// A machine's definition, as the page shows it.
#pragma once

#include "kinecue/inspect.hpp"
#include "preview/server/request.hpp"

namespace kinecue::previewer {

/// Refuses a name that the library lacks.
inspect::MachineInfo find_machine(const Library& library, std::string_view name);

/// It borrows from the library.
class Chart {
 public:
  Chart(const Library& library, std::string_view name);

  std::string_view name() const { return data_.key; }
  /// Its states, and the events, numbers and host guards that it listens to: the first few hundred of each.
  Json describe() const;
  /// A stretch of its table. Takes `offset` and `limit`.
  Json list_rows(const Request& request) const;

 private:
  inspect::MachineInfo info_;
  inspect::Node data_;
};

}  // namespace kinecue::previewer
