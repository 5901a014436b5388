// What the compiler suggests for a symbol, a name or a function that it does not know.
#pragma once

#include <string>
#include <string_view>

#include "expressions/vocabulary.hpp"

namespace kinecue::detail::expressions {

std::string hint_for_symbol(std::string_view symbol, const Vocabulary& vocabulary);
/// For a name that stands alone, given the host's own hint, which may be empty.
std::string hint_for_name(std::string_view name, std::string_view host_hint, const Vocabulary& vocabulary);
std::string hint_for_function(std::string_view name, const Vocabulary& vocabulary);

}  // namespace kinecue::detail::expressions
