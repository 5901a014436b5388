// The names that people bring from DOTween, GSAP, anime.js, Godot, CSS and XState, and what to write for each.
//
// Each call is for a name that has not been found. It takes any letter case and word style, and gives nothing for a
// name that it does not know.
#pragma once

#include <string>
#include <string_view>

namespace kinecue::detail {

/// In lower case, with only its ASCII letters and digits and any other script's letters: `Power2.out` is `power2out`.
std::string bare_word(std::string_view written);

/// Whether `word` is one of these, which have spaces between them.
bool is_among(std::string_view word, std::string_view words);

/// `opacity` for `alpha`, `scale.x` for `scaleX`. A built-in property stands for itself.
std::string built_in_property_for(std::string_view written);

std::string hint_for_foreign_property(std::string_view written);

/// For `bounce`, `power2.out`, `back.out(1.7)` and the like.
std::string hint_for_foreign_ease(std::string_view written);

/// For a colour's name, or its hex digits with no `#`.
std::string hint_for_foreign_color(std::string_view written);

/// For `rgb(...)`, `Vector3(...)` and the like.
std::string_view hint_for_foreign_function(std::string_view written);

/// Whether it is another tool's word for `any`, in a row's `from`.
bool means_any_state(std::string_view written);

}  // namespace kinecue::detail
