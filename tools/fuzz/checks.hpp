// What must hold of any load, whatever the bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>
#include <string_view>

#include "kinecue/load.hpp"
#include "library/link.hpp"
#include "loader/write/pack.hpp"

namespace kinecue::fuzz {

inline std::string_view as_text(const std::uint8_t* bytes, std::size_t size) {
  return {reinterpret_cast<const char*>(bytes), size};
}

inline void require(bool holds, std::string_view rule, std::string_view details = {}) {
  if (holds) return;
  std::cerr << "broken: " << rule << '\n' << details << '\n';
  std::abort();
}

/// A load fails exactly when it reports an error, and what it accepts comes back unchanged from a pack.
inline void check_load(const LoadResult& loaded) {
  bool has_error = false;
  for (const Diagnostic& diagnostic : loaded.diagnostics) has_error |= diagnostic.severity == Severity::error;
  const std::string report = format(loaded.diagnostics);
  require(has_error != static_cast<bool>(loaded), "a load fails exactly when it reports an error", report);
  if (!loaded) return;

  const detail::Definitions& definitions = detail::definitions_of(*loaded.library);
  const detail::Packed json = detail::pack(definitions, detail::PackFormat::json);
  if (!json.error.empty()) return;
  const detail::Packed binary = detail::pack(definitions, detail::PackFormat::binary);
  for (const Buffer& file : {Buffer{"again.json", json.bytes}, Buffer{"again.kcpack", binary.bytes}}) {
    const LoadResult again = load({file});
    require(static_cast<bool>(again), "a pack loads", format(again.diagnostics) + json.bytes);
    const detail::Packed repacked = detail::pack(detail::definitions_of(*again.library), detail::PackFormat::json);
    require(repacked.bytes == json.bytes, "a pack packs to itself", json.bytes + repacked.bytes);
  }
}

}  // namespace kinecue::fuzz
