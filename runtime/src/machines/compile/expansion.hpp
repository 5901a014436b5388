// Turns each machine that has a `use` into one that has the copies instead. The rest of the compiler, and all that runs
// machines, sees plain states and rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "core/report.hpp"
#include "defs/catalog.hpp"
#include "defs/definitions.hpp"

namespace kinecue::detail::machines {

class Expansion {
 public:
  struct Expanded {
    /// The definition itself if it has no `use`.
    const MachineDef* def = nullptr;
    bool has_uses = false;
    /// A copy could not be made, so a name that the machine lacks may be one of that copy's.
    bool lacks_copy = false;
    /// How many states it has, and how many levels of them.
    std::size_t state_count = 0;
    std::size_t depth = 0;
  };

  /// The definitions that it makes go into `store`.
  Expansion(const Definitions& definitions, const Catalog& catalog, std::deque<MachineDef>& store, Report& report);

  /// The machines' indices, each after those of the machines that it uses.
  const std::vector<std::uint32_t>& order() const { return order_; }
  /// Call it for each machine in that order. Its problems go to `report`.
  const Expanded& expand(std::uint32_t machine, Report& report);

 private:
  struct Visit {
    std::uint32_t machine;
    std::vector<const Word*> uses;
    std::size_t next = 0;
  };

  void find_order(Report& report);
  void report_cycle(const std::vector<Visit>& path, std::size_t first, const Word& closing, Report& report) const;
  /// Null if there is to be no copy, which has been reported.
  const Expanded* admit_copy(const StateDef& state, std::size_t depth, Report& report);

  const Definitions& definitions_;
  const Catalog& catalog_;
  std::deque<MachineDef>& store_;
  std::vector<std::uint32_t> order_;
  std::vector<Expanded> expanded_;
  std::size_t copied_size_ = 0;
};

}  // namespace kinecue::detail::machines
