// Parts of messages and hints.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kinecue::detail {

/// An author's text, cut short with "..." if it is too long to quote in a message.
std::string clipped(std::string_view text);

/// The shortest text that reads back as this number.
std::string number_text(double number);

/// "a, b or c", cut short if there are many. Empty words are left out.
std::string alternatives(std::span<const std::string_view> words);

/// The word that `written` is most likely a misspelling of.
std::optional<std::size_t> nearest_word(std::string_view written, std::span<const std::string_view> words);

/// "did you mean 'b'?" for a near miss, else "use a, b or c".
std::string suggest_word(std::string_view written, std::span<const std::string_view> words);

}  // namespace kinecue::detail
