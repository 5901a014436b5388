// Go to definition, and references. Each takes the parameters of its request, and returns its result.
#pragma once

#include "lsp/channel.hpp"
#include "lsp/project.hpp"

namespace kinecue::lsp {

Json go_to_definition(Project& project, const Json& params);
Json list_references(Project& project, const Json& params);

}  // namespace kinecue::lsp
