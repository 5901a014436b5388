// Fuzzes a .kcpack, as it comes and with a good checksum, so that the code behind the checksum is reached.
#include "checks.hpp"
#include "loader/read/pack_header.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string_view file = kinecue::fuzz::as_text(bytes, size);
  kinecue::fuzz::check_load(kinecue::load({{"input.kcpack", file}}));

  const std::size_t header_size = kinecue::detail::pack_header_size;
  if (size < header_size) return 0;
  kinecue::fuzz::check_load(kinecue::load({{"input.kcpack", kinecue::detail::seal_pack(file.substr(header_size))}}));
  return 0;
}
