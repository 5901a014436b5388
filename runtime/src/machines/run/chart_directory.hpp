// The charts that a world can start machines from: its library's, and those defined in code.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "core/holdings.hpp"
#include "core/memory.hpp"
#include "core/name_map.hpp"
#include "machines/compile/chart_table.hpp"

namespace kinecue::detail::machines {

class ChartDirectory {
 public:
  ChartDirectory(Memory& memory, std::shared_ptr<const ChartTable> table)
      : table_(std::move(table)), code_charts_(&memory), code_chart_ids_(&memory) {}

  /// One defined in code, or else the library's; or null.
  const Chart* find(Name machine) const {
    const std::uint32_t in_code = code_chart_ids_.find(machine.hash());
    return in_code != none ? code_charts_[in_code].get() : table_->find(machine);
  }

  const ChartTable& table() const { return *table_; }
  /// Returns the old table, which must be kept for as long as a machine has one of its charts.
  std::shared_ptr<const ChartTable> replace_table(std::shared_ptr<const ChartTable> table) {
    return std::exchange(table_, std::move(table));
  }

  void define(Held<const Chart> chart) {
    code_chart_ids_.insert(chart->name.hash(), static_cast<std::uint32_t>(code_charts_.size()));
    code_charts_.push_back(std::move(chart));
  }

  /// Returns whether there were any. The destructors of what they hold may define more.
  bool destroy_code_charts() {
    code_chart_ids_.clear();
    return !std::exchange(code_charts_, Vector<Held<const Chart>>(code_charts_.get_allocator())).empty();
  }

 private:
  std::shared_ptr<const ChartTable> table_;
  Vector<Held<const Chart>> code_charts_;
  NameMap code_chart_ids_;
};

}  // namespace kinecue::detail::machines
