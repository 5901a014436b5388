#include "lsp/uri.hpp"

#include <charconv>
#include <filesystem>

namespace kinecue::lsp {

std::string path_of_uri(std::string_view uri) {
  constexpr std::string_view scheme = "file:";
  if (!uri.starts_with(scheme)) return {};
  uri.remove_prefix(scheme.size());
  // Any other host is that of a network share, and stays.
  for (const std::string_view this_host : {"///", "//localhost/"}) {
    if (uri.starts_with(this_host)) uri.remove_prefix(this_host.size() - 1);
  }
  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = uri.data() + at + 1;
    const bool is_escape =
        uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    path += is_escape ? static_cast<char>(byte) : uri[at];
    at += is_escape ? 2 : 0;
  }
  const bool has_drive = std::filesystem::path::preferred_separator != '/' && path.size() > 2 && path[2] == ':';
  return has_drive ? path.substr(1) : path;
}

std::string uri_of_path(std::string_view path) {
  std::string uri = path.starts_with("//") ? "file:" : path.starts_with('/') ? "file://" : "file:///";
  for (const char letter : path) {
    constexpr std::string_view unreserved = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/:";
    constexpr std::string_view hex = "0123456789ABCDEF";
    const auto byte = static_cast<unsigned char>(letter);
    if (unreserved.find(letter) != unreserved.npos) {
      uri += letter;
    } else {
      uri += {'%', hex[byte / 16U], hex[byte % 16U]};
    }
  }
  return uri;
}

}  // namespace kinecue::lsp
