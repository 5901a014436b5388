#include "lsp/conversation.hpp"

#include <algorithm>
#include <cstdio>
#include <stdexcept>

#include <utf8.h>

namespace kinecue::test {
namespace {

std::size_t offset_of(std::string_view text, const Json& position) {
  std::size_t start = 0;
  for (int line = position.at("line"); line > 0; --line) start = text.find('\n', start) + 1;
  const std::u16string rest = utf8::utf8to16(text.substr(start));
  return start + utf8::utf16to8(rest.substr(0, position.at("character").get<std::size_t>())).size();
}

}  // namespace

Json range(int line, int character, int end_line, int end_character) {
  return {{"start", {{"line", line}, {"character", character}}},
          {"end", {{"line", end_line}, {"character", end_character}}}};
}

Conversation::Conversation(const Json& options, bool starts) {
  if (!starts) return;
  request("initialize", {{"rootUri", uri("")}, {"capabilities", Json::object()}, {"initializationOptions", options}});
  notify("initialized", Json::object());
}

void Conversation::save(const std::string& name, const std::string& text) { folder_.write(name, texts_[name] = text); }

void Conversation::open(const std::string& name, const std::string& text) {
  save(name, text);
  notify("textDocument/didOpen", {{"textDocument", {{"uri", uri(name)}, {"version", 1}, {"text", text}}}});
}

void Conversation::send(std::string_view body) {
  said_.append("Content-Length: " + std::to_string(body.size()) + "\r\n\r\n").append(body);
}

void Conversation::notify(const std::string& method, const Json& params) {
  send(Json{{"jsonrpc", "2.0"}, {"method", method}, {"params", params}}.dump());
}

int Conversation::request(const std::string& method, const Json& params) {
  send(Json{{"jsonrpc", "2.0"}, {"id", ++last_id_}, {"method", method}, {"params", params}}.dump());
  return last_id_;
}

int Conversation::request_at(const std::string& method, const std::string& name, std::string_view needle,
                             std::size_t further, Json params) {
  const std::string& text = texts_.at(name);
  if (text.find(needle) == text.npos) throw std::invalid_argument(std::string(needle));
  const std::string before = text.substr(0, text.find(needle) + further);
  params["textDocument"]["uri"] = uri(name);
  params["position"] = {{"line", std::ranges::count(before, '\n')},
                        {"character", utf8::utf8to16(before.substr(before.rfind('\n') + 1)).size()}};
  return request("textDocument/" + method, params);
}

int Conversation::run(const std::string& arguments) {
  folder_.write(".in", said_);
  const Outcome outcome = folder_.run("lsp " + arguments + " <.in");
  for (std::size_t at = 0; at < outcome.out.size();) {
    constexpr std::string_view header = "Content-Length: ";
    if (outcome.out.compare(at, header.size(), header) != 0) throw std::runtime_error(outcome.out.substr(at));
    const std::size_t size = std::stoul(outcome.out.substr(at + header.size(), 12));
    at = outcome.out.find("\r\n\r\n", at) + 4;
    heard_.push_back(Json::parse(outcome.out.substr(at, size)));
    at += size;
  }
  if (!outcome.err.empty()) throw std::runtime_error(outcome.err);
  return outcome.status;
}

const Json& Conversation::answer(int id) const {
  const auto found = std::ranges::find_if(heard_, [&](const Json& each) { return each.value("id", Json()) == id; });
  if (found == heard_.end()) throw std::runtime_error("no answer to " + std::to_string(id));
  return *found;
}

Json Conversation::diagnostics(const std::string& name) const {
  Json last;
  for (const Json& message : heard_) {
    if (message.value("method", "") != "textDocument/publishDiagnostics") continue;
    if (message["params"]["uri"] == uri(name)) last = message["params"]["diagnostics"];
  }
  return last;
}

std::string Conversation::uri(const std::string& name) const {
  const std::string path = folder_.path(name);
  std::string made = path.starts_with('/') ? "file://" : "file:///";
  for (const char letter : path) {
    char escape[4] = {letter};
    if (letter == ' ' || static_cast<unsigned char>(letter) >= 0x80 || letter == '%' || letter == '#') {
      std::snprintf(escape, sizeof escape, "%%%02X", static_cast<unsigned char>(letter));
    }
    made += escape;
  }
  return made;
}

std::string Conversation::name_of(const std::string& address) const {
  for (const auto& [name, text] : texts_) {
    if (uri(name) == address) return name;
  }
  throw std::runtime_error("unknown URI " + address);
}

std::string Conversation::describe(const Json& location) const {
  const std::string name = name_of(location.at("uri"));
  const Json& start = location.at("range").at("start");
  const std::size_t begin = offset_of(texts_.at(name), start);
  return name + ':' + start["line"].dump() + ':' + start["character"].dump() + ' ' +
         texts_.at(name).substr(begin, offset_of(texts_.at(name), location["range"].at("end")) - begin);
}

std::map<std::string, std::string> Conversation::edited(const Json& edit) const {
  std::map<std::string, std::string> files;
  for (const auto& changes : edit.at("changes").items()) {
    const std::string name = name_of(changes.key());
    std::string& text = files[name] = texts_.at(name);
    for (auto change = changes.value().rbegin(); change != changes.value().rend(); ++change) {
      const std::size_t begin = offset_of(text, change->at("range").at("start"));
      text.replace(begin, offset_of(text, change->at("range").at("end")) - begin,
                   change->at("newText").get<std::string>());
    }
  }
  return files;
}

}  // namespace kinecue::test
