#include "lsp/channel.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <iostream>
#include <utility>

namespace kinecue::lsp {
namespace {

/// Room for the largest file that loads, with its escapes.
constexpr std::size_t largest_message = std::size_t{256} << 20U;

/// The header may follow other text: the rest of a message that was longer than it said.
std::optional<std::string_view> length_in(std::string_view line) {
  constexpr std::string_view name = "content-length:";
  const auto is_same = [](char written, char wanted) {
    return std::tolower(static_cast<unsigned char>(written)) == wanted;
  };
  const auto found = std::find_end(line.begin(), line.end(), name.begin(), name.end(), is_same);
  if (found == line.end()) return std::nullopt;
  line.remove_prefix(static_cast<std::size_t>(found - line.begin()) + name.size());
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

std::optional<std::size_t> parse_length(std::string_view text) {
  std::size_t length = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), length);
  const bool is_good = error == std::errc() && end == text.data() + text.size() && length <= largest_message;
  return is_good ? std::optional(length) : std::nullopt;
}

}  // namespace

// Reading would otherwise flush the output, while another thread writes to it.
Channel::Channel() {
  std::cin.tie(nullptr);
  std::cerr.tie(nullptr);
}

std::optional<Json> Channel::receive() {
  std::optional<std::size_t> length;
  bool has_header = false;
  for (std::string line; std::getline(std::cin, line);) {
    if (!line.empty() && line != "\r") {
      has_header = true;
      if (const std::optional<std::string_view> written = length_in(line)) length = parse_length(*written);
      continue;
    }
    if (!std::exchange(has_header, false)) continue;
    if (!length) {
      refuse(nullptr, ErrorCode::parse_error, "a message needs a Content-Length: a number of bytes, up to 256 MiB");
      continue;
    }
    std::string body(*std::exchange(length, std::nullopt), '\0');
    if (!std::cin.read(body.data(), static_cast<std::streamsize>(body.size()))) break;
    try {
      return Json::parse(body);
    } catch (const Json::exception& error) {
      constexpr std::size_t most_quoted = 300;
      refuse(nullptr, ErrorCode::parse_error, std::string_view(error.what()).substr(0, most_quoted));
    }
  }
  return std::nullopt;
}

void Channel::notify(std::string_view method, Json params) {
  send({{"method", method}, {"params", std::move(params)}});
}

void Channel::show_error(const std::string& message) {
  notify("window/showMessage", {{"type", 1}, {"message", "Kinecue: " + message}});
}

void Channel::refuse(const Json& id, ErrorCode code, std::string_view message) {
  send({{"id", id}, {"error", {{"code", static_cast<int>(code)}, {"message", message}}}});
}

void Channel::send(Json message) {
  message["jsonrpc"] = "2.0";
  const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  const std::lock_guard lock(sending_);
  std::cout << "Content-Length: " << body.size() << "\r\n\r\n" << body << std::flush;
}

}  // namespace kinecue::lsp
