// Field lists for the maps that no definition keeps, and so no field table describes.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "loader/decode/record.hpp"

namespace kinecue::detail {

inline FieldList field_list_of(std::string_view noun, std::vector<Field> fields) {
  FieldList list{noun, std::move(fields), {}};
  for (const Field& field : list.fields) list.names.push_back(field.name);
  return list;
}

}  // namespace kinecue::detail
