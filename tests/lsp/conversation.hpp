// What an editor says to `kinecue lsp`, written down beforehand, and what the server says back.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "support/scratch.hpp"

namespace kinecue::test {

using Json = nlohmann::json;

/// Files are named from the workspace's root, which is a scratch folder.
class Conversation {
 public:
  /// `options` go into `initialize`; without `starts` there is none.
  explicit Conversation(const Json& options = nullptr, bool starts = true);

  void save(const std::string& name, const std::string& text);
  /// Saves the file too.
  void open(const std::string& name, const std::string& text);

  void say(std::string_view bytes) { said_ += bytes; }
  void send(std::string_view body);
  void notify(const std::string& method, const Json& params);
  /// Returns the request's id.
  int request(const std::string& method, const Json& params);
  /// At the first letter of `needle` in the file as it was saved, or that many bytes further.
  int request_at(const std::string& method, const std::string& name, std::string_view needle, std::size_t further = 0,
                 Json params = Json::object());

  /// Runs the server on all that has been said, and returns its exit status.
  int run(const std::string& arguments = "");

  const std::vector<Json>& heard() const { return heard_; }
  const Json& answer(int id) const;
  const Json& result(int id) const { return answer(id).at("result"); }
  /// The last that were published for the file. Null if there were none.
  Json diagnostics(const std::string& name) const;

  std::string uri(const std::string& name) const;
  /// "name:line:character text", with the file's text in the range.
  std::string describe(const Json& location) const;
  /// The files that a `WorkspaceEdit` changes, with their new text.
  std::map<std::string, std::string> edited(const Json& edit) const;

 private:
  std::string name_of(const std::string& address) const;

  Scratch folder_;
  std::map<std::string, std::string> texts_;
  std::string said_;
  int last_id_ = 0;
  std::vector<Json> heard_;
};

Json range(int line, int character, int end_line, int end_character);

}  // namespace kinecue::test
