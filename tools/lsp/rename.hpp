// Rename. Each call takes the parameters of its request, and returns its result or throws the reason why there is none.
#pragma once

#include "lsp/channel.hpp"
#include "lsp/project.hpp"

namespace kinecue::lsp {

Json prepare_rename(Project& project, const Json& params);
/// It tries the edit out, so the project must be updated before its next use.
Json rename(Project& project, const Json& params);

/// The same edit in the form that lets an editor notice if a document has changed meanwhile. Not all editors take it.
Json with_versions(Json edit, const Documents& documents);

}  // namespace kinecue::lsp
