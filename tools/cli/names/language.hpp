// The languages that constants are written in, and the words that each keeps for itself.
#pragma once

#include <cstdint>
#include <string_view>

namespace kinecue::cli {

enum class Language : std::uint8_t { cpp, csharp, typescript };

/// Whether a namespace cannot have this name. In C++ that takes in the common macros.
bool is_keyword(std::string_view word, Language language);

/// Whether a constant, or a scope of constants, cannot have this identifier.
bool is_reserved_member(std::string_view identifier, Language language);

}  // namespace kinecue::cli
