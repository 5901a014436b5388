// Turns a diagnostic's "did you mean" into an edit.
#pragma once

#include <optional>
#include <string_view>

#include "kinecue/diagnostics.hpp"
#include "lsp/text_map.hpp"

namespace kinecue::lsp {

/// `marked` is the diagnostic's place in the file's text. The result borrows from its hint.
std::optional<Replacement> quick_fix(const Diagnostic& diagnostic, std::string_view text, Stretch marked);

}  // namespace kinecue::lsp
