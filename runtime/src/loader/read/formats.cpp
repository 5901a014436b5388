#include "loader/read/formats.hpp"

#include <algorithm>
#include <string>

#include "loader/read/readers.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {

FormatTraits traits_of(Format format) {
  switch (format) {
    case Format::json:
      return {.extensions = {".json"},
              .read = read_json,
              .is_text = true,
              .is_scanned = true,
              .quotes = "\"",
              .has_escapes = true,
              .number_ends = "\t\n,:]}\" "};
    case Format::yaml:
      return {.extensions = {".yaml", ".yml"},
              .read = read_yaml,
              .is_text = true,
              .is_scanned = true,
              .quotes = "\"'",
              .has_escapes = true,
              .number_ends = "\t\n,:]}\"' "};
    case Format::csv:
      return {.extensions = {".csv", ".tsv"},
              .is_text = true,
              .is_table = true,
              .is_scanned = true,
              .quotes = "\"",
              .number_ends = "\t\n,;\" "};
    case Format::pack:
      return {.extensions = {".kcpack"}, .read = read_pack};
    case Format::xlsx:
      // The last three are other kinds of workbook, which the reader names as it refuses them.
      return {.extensions = {".xlsx", ".xlsm", ".xls", ".xlsb", ".ods"}, .is_table = true};
  }
  return {};
}

std::optional<Format> format_of(std::string_view name) {
  const std::string extension = lower_case(text_from(name, name.rfind('.')));
  if (extension.empty()) return std::nullopt;
  // The first number past the last format has no extension.
  for (std::uint8_t number = 0; !traits_of(Format{number}).extensions[0].empty(); ++number) {
    if (std::ranges::count(traits_of(Format{number}).extensions, extension) != 0) return Format{number};
  }
  return std::nullopt;
}

}  // namespace kinecue::detail
