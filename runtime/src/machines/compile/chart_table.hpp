// A library's machines, checked and compiled.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "core/name_map.hpp"
#include "core/report.hpp"
#include "machines/compile/chart.hpp"

namespace kinecue::detail {

struct Catalog;
struct Definitions;
class TweenTable;

/// Immutable. It borrows from the definitions and the catalog, and may be run only if it reported no error.
class ChartTable {
 public:
  ChartTable(const Definitions& definitions, const Catalog& catalog, const PropertyTable& properties,
             const TweenTable& tweens, Report& report);

  /// Null if there is none.
  const machines::Chart* find(Name machine) const;
  /// In the order of `Definitions::machines`.
  const machines::Chart& operator[](std::uint32_t index) const { return charts_[index]; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(charts_.size()); }

  bool has_host_action(Name action) const;
  bool has_host_guard(Name guard) const;

 private:
  const Catalog* catalog_;
  /// The machines that have a `use`, with their copies.
  std::deque<MachineDef> expanded_;
  std::vector<machines::Chart> charts_;
};

}  // namespace kinecue::detail
