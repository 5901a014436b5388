// Writes the bytes of .xlsx files, for tests and fuzzers.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace kinecue::test {

/// The files of a zip archive, by name.
using ZipParts = std::map<std::string, std::string>;

enum class Packing : std::uint8_t { deflated, stored };

std::string zip_bytes(const ZipParts& parts, Packing packing = Packing::deflated);

struct TypedSheet {
  std::string name;
  /// From A1, as they would be typed: a number, `TRUE`, `FALSE`, an error such as `#N/A`, a formula such as `=1+1`
  /// (which gets no result), or else text. A leading `'` makes the rest text.
  std::vector<std::vector<std::string>> rows;
  /// Such as "A1:C1".
  std::vector<std::string> merges = {};
  bool is_hidden = false;
};

/// The parts are named as Excel names them: xl/workbook.xml, xl/sharedStrings.xml, xl/worksheets/sheet1.xml and so on.
ZipParts workbook_parts(const std::vector<TypedSheet>& sheets);

inline std::string workbook_bytes(const std::vector<TypedSheet>& sheets) { return zip_bytes(workbook_parts(sheets)); }

/// The parts of a workbook with the one sheet "Sheet1", from the XML inside its `worksheet` and `sst` elements.
ZipParts workbook_parts_from_xml(std::string_view sheet, std::string_view strings = {});

}  // namespace kinecue::test
