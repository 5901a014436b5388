// Fuzzes mappings, patches and the tables that they read. The input is a data file, a NUL, and then the table.
#include <algorithm>

#include "checks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string_view input = kinecue::fuzz::as_text(bytes, size);
  const std::size_t end = std::min(input.find('\0'), size);
  const std::string_view table = input.substr(std::min(end + 1, size));
  // The table's extension names no format, so it is data of its own only if no mapping names it.
  kinecue::fuzz::check_load(kinecue::load({{"project.yaml", input.substr(0, end)}, {"t", table}}));
  return 0;
}
