// The effect rows of a library, with their names resolved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/report.hpp"
#include "defs/catalog.hpp"
#include "defs/definitions.hpp"
#include "kinecue/effect_row.hpp"

namespace kinecue::detail {

class TweenTable;
struct Plan;

/// An instance's tween may spawn effects, whose tweens spawn more. This limits how many may descend in that way from
/// the live instances of one row.
inline constexpr std::uint32_t most_offspring = 4'000'000;

/// What a backend makes an object from.
struct Resource {
  std::string_view file_path;
  std::int32_t res_type = 1;

  friend bool operator==(const Resource& left, const Resource& right) = default;
};

/// A table can be long, so this borrows the rows from the definitions, and stores only what their names resolve to.
class EffectTable {
 public:
  EffectTable(const Definitions& definitions, const Catalog& catalog, const TweenTable& tweens, Report& report);

  std::uint32_t size() const { return static_cast<std::uint32_t>(resolved_.size()); }
  /// By id or name; `none` if there is no such row.
  std::uint32_t find(Name name) const { return catalog_.effects.find(name); }

  std::optional<EffectRow> row(Name name) const;
  EffectRow row_at(std::uint32_t index) const { return row_with(index, resource(index)); }
  /// The row with another resource in place of its own, for an instance that spawned before a reload.
  EffectRow row_with(std::uint32_t index, Resource resource) const {
    return {*this, index, resource.file_path, resource.res_type};
  }

  const EffectDef& operator[](std::uint32_t index) const { return definitions_.effects[index]; }
  Resource resource(std::uint32_t index) const { return {(*this)[index].file_path.text, resolved_[index].res_type}; }
  /// Null if the row has none.
  const Plan* tween(std::uint32_t index) const { return resolved_[index].tween; }
  /// The most steps of its tween that run at one moment.
  std::uint32_t instants(std::uint32_t index) const { return resolved_[index].instants; }
  /// How many effects descend from one instance, as `Extent` counts them. Counting stops at `most_offspring + 1`.
  std::uint32_t offspring(std::uint32_t index) const { return resolved_[index].offspring; }
  const GroupDef* group(std::uint32_t index) const;
  /// The row's cell, or else the column's default, or else null.
  const CellValue* cell(std::uint32_t index, std::string_view column) const;

  /// The sum of `repeat_count`.
  std::size_t prewarm_total() const { return prewarm_total_; }

 private:
  struct Resolved {
    const Plan* tween = nullptr;
    std::uint32_t group = none;
    std::int32_t res_type = 1;
    std::uint32_t instants = 0;
    std::uint32_t offspring = 0;
  };

  Resolved resolve(const EffectDef& row, const TweenTable& tweens, Report& report) const;
  void check_columns(Report& report) const;

  const Definitions& definitions_;
  const Catalog& catalog_;
  std::vector<Resolved> resolved_;
  std::size_t prewarm_total_ = 0;
};

}  // namespace kinecue::detail
