// Completion and hover.
#pragma once

#include "kinecue/workspace.hpp"
#include "lsp/channel.hpp"

namespace kinecue::lsp {

// Each takes a document's name in the project and its text, and the parameters of its request.
Json complete(const inspect::Completer& completer, const Buffer& file, const Json& params);
Json hover(const inspect::Completer& completer, const Buffer& file, const Json& params);

}  // namespace kinecue::lsp
