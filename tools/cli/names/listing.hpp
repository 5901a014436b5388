// The names of a project that a game's code passes or compares, gathered in groups.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "kinecue/library.hpp"

namespace kinecue::cli {

/// What the calls that take a constant expect.
enum class ConstantType : std::uint8_t { name, text, number };

struct Constant {
  std::string description;
  /// Only for `ConstantType::number`.
  std::int32_t number = 0;
};

/// By name, so that the order of the files and of their rows does not show.
using Constants = std::map<std::string, Constant>;

/// It has either constants or owners.
struct NameGroup {
  /// Games spell this in their code, so it never changes.
  std::string_view title;
  ConstantType type = ConstantType::name;
  Constants constants = {};
  /// Each tween or machine, with its own names. One that has none is listed too, so that its identifier is
  /// chosen among the same names in every group.
  std::map<std::string, Constants> owners = {};
};

/// Sorted by title. A group may be empty.
std::vector<NameGroup> list_names(const Library& library);

}  // namespace kinecue::cli
