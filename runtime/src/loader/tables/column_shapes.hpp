// What each column of an effect row or a transition holds, as far as making its cells needs to know.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "defs/effect.hpp"
#include "loader/read/spelling.hpp"

namespace kinecue::detail {

struct ColumnShape {
  /// `string` for a column whose type does not matter here.
  ColumnType type = ColumnType::string;
  bool is_list = false;

  /// How many numbers one value has at most, if it has several; else 0.
  std::uint32_t components() const { return type == ColumnType::vec3 ? 3 : type == ColumnType::color ? 4 : 0; }
};

class ColumnShapes {
 public:
  explicit ColumnShapes(std::span<const ColumnDef> declared) {
    for (const char* name : {"duration", "linger", "cooldown"}) shapes_[name] = {ColumnType::time};
    shapes_["offset"] = {ColumnType::vec3};
    for (const ColumnDef& column : declared) {
      shapes_.try_emplace(fold_spelling(column.name.text), ColumnShape{column.type, column.is_list});
    }
  }

  ColumnShape of_effect(std::string_view column) const {
    const auto found = shapes_.find(fold_spelling(column));
    return found != shapes_.end() ? found->second : ColumnShape();
  }

  bool is_declared(std::string_view column) const { return shapes_.contains(fold_spelling(column)); }

  static ColumnShape of_transition(std::string_view column) {
    return {is_spelling_of(column, "after") ? ColumnType::time : ColumnType::string};
  }

 private:
  std::unordered_map<std::string, ColumnShape> shapes_;
};

}  // namespace kinecue::detail
