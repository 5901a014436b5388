// Between `file:` URIs and paths in UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace kinecue::lsp {

/// Empty for a URI of any other scheme.
std::string path_of_uri(std::string_view uri);
/// The path must be absolute.
std::string uri_of_path(std::string_view path);

}  // namespace kinecue::lsp
