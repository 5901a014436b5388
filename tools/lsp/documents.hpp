// The files that the editor has open, with the text that it shows.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "lsp/channel.hpp"

namespace kinecue::lsp {

/// An edit makes a new one, so a thread may keep reading an old one.
struct Document {
  /// Empty if it is no file.
  std::string path;
  std::int64_t version = 0;
  std::string text;
};

/// By URI.
using Documents = std::map<std::string, std::shared_ptr<const Document>, std::less<>>;

/// Of a message's `textDocument`.
const std::string& uri_in(const Json& params);

// Each takes the parameters of its notification, and changes nothing if it throws.
void open_document(Documents& documents, const Json& params);
void change_document(Documents& documents, const Json& params);

}  // namespace kinecue::lsp
