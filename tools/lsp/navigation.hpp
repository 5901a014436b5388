// Go to definition, references and rename. Each takes the parameters of its request, and returns its result.
#pragma once

#include "lsp/channel.hpp"
#include "lsp/project.hpp"

namespace kinecue::lsp {

Json go_to_definition(Project& project, const Json& params);
Json list_references(Project& project, const Json& params);
Json prepare_rename(Project& project, const Json& params);
/// It tries the edit out, so the project must be updated before its next use.
Json rename(Project& project, const Json& params);

}  // namespace kinecue::lsp
