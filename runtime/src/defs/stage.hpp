// The `stage` of a tween or a machine, as it is written. Only tools read it: it is in no hash and no snapshot.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/vectors.hpp"
#include "defs/word.hpp"

namespace kinecue::detail {

/// Where the main target or a role stands, and how it looks.
struct MarkDef {
  /// Empty for the main target.
  Word name;
  std::optional<Vec3> at;
  std::optional<Vec3> size;
  std::optional<std::uint32_t> count;
  std::optional<Vec3> spacing;
  bool relative = false;
  std::vector<ParameterDef> values;
};

struct StageDef {
  enum class Origin : std::uint8_t { center, corner };
  enum class YAxis : std::uint8_t { up, down };
  enum class ZAxis : std::uint8_t { out, in };
  enum class View : std::uint8_t { automatic, front, top, side, orbit };

  std::optional<Vec3> screen;
  Origin origin = Origin::center;
  std::optional<double> unit;
  YAxis y = YAxis::up;
  ZAxis z = ZAxis::out;
  View view = View::automatic;
  std::optional<MarkDef> target;
  std::vector<MarkDef> roles;
};

}  // namespace kinecue::detail
