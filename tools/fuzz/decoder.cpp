// Fuzzes a whole load of one JSON or YAML file: the reader, the decoder, and the checks and compilers behind them.
#include "checks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string_view text = kinecue::fuzz::as_text(bytes, size);
  const bool is_json = text.starts_with('{') || text.starts_with('[');
  kinecue::fuzz::check_load(kinecue::load({{is_json ? "input.json" : "input.yaml", text}}));
  return 0;
}
