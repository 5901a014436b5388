// Fuzzes a workbook: as it comes, and as each XML part of a sound archive, so that the code behind the CRC is reached.
#include <string>

#include "checks.hpp"
#include "support/workbook_rules.hpp"
#include "support/workbooks.hpp"

namespace {

void check_workbook(std::string_view bytes) {
  const std::string_view rule = kinecue::test::broken_workbook_rule(bytes);
  kinecue::fuzz::require(rule.empty(), rule);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace kinecue::test;
  static const ZipParts sound = workbook_parts({{"Sheet1", {{"id", "name"}, {"1", "spark"}}}});

  const std::string_view input = kinecue::fuzz::as_text(bytes, size);
  check_workbook(input);
  if (input.starts_with("PK")) return 0;
  for (const char* name :
       {"xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"}) {
    ZipParts parts = sound;
    parts[name] = input;
    check_workbook(zip_bytes(parts, Packing::stored));
  }
  return 0;
}
