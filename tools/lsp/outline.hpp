// A file's definitions, as a tree.
#pragma once

#include "lsp/channel.hpp"
#include "lsp/project.hpp"

namespace kinecue::lsp {

/// Answers `textDocument/documentSymbol`.
Json outline(Project& project, const Json& params);

}  // namespace kinecue::lsp
