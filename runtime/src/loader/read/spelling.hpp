// The other spellings of keys and keywords: any letter case, with words joined in any style.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kinecue::detail {

/// What all spellings of a word share: `FilePath`, `file path` and `file_path` each give `filepath`.
std::string fold_spelling(std::string_view written);

/// Whether `written` is `canonical`, or another spelling of it.
bool is_spelling_of(std::string_view written, std::string_view canonical);

/// Whether `written`, in whatever style, is a near miss of `canonical`: `file_pth` and `FilePth` are.
bool is_misspelling_of(std::string_view written, std::string_view canonical);

/// The built-in ease, with or without arguments, that `written` spells. This also takes the word order of other tools:
/// `easeOutBack` and `OutBack` give `back_out`.
std::optional<std::string_view> canonical_ease_name(std::string_view written);

}  // namespace kinecue::detail
