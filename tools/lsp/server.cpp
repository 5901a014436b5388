// `kinecue lsp`: the protocol's start and end, and who answers each message.
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "cli/commands.hpp"
#include "cli/text.hpp"
#include "lsp/checker.hpp"
#include "lsp/navigation.hpp"
#include "lsp/outline.hpp"
#include "lsp/rename.hpp"
#include "lsp/suggestions.hpp"
#include "lsp/uri.hpp"

namespace kinecue::lsp {
namespace {

namespace fs = std::filesystem;

Json capabilities() {
  constexpr int incremental = 2;
  return {{"positionEncoding", "utf-16"},
          {"textDocumentSync", {{"openClose", true}, {"change", incremental}}},
          {"completionProvider", {{"triggerCharacters", {".", "$", "(", "/", "\""}}}},
          {"hoverProvider", true},
          {"definitionProvider", true},
          {"referencesProvider", true},
          {"renameProvider", {{"prepareProvider", true}}},
          {"documentSymbolProvider", true},
          {"codeActionProvider", {{"codeActionKinds", {"quickfix"}}}}};
}

/// Null if it is not there.
const Json& member_at(const Json& json, const char* pointer) {
  static const Json null;
  const Json::json_pointer path(pointer);
  return json.contains(path) ? json.at(path) : null;
}

fs::path root_of(const Json& params) {
  for (const char* pointer : {"/rootUri", "/workspaceFolders/0/uri"}) {
    const Json& uri = member_at(params, pointer);
    const std::string path = uri.is_string() ? path_of_uri(uri.get_ref<const std::string&>()) : "";
    if (!path.empty()) return cli::to_path(path);
  }
  return fs::current_path();
}

/// All are absolute.
std::vector<std::string> project_paths(std::vector<std::string> paths, const Json& params) {
  const fs::path root = paths.empty() ? root_of(params) : fs::current_path();
  if (const Json& listed = member_at(params, "/initializationOptions/paths"); paths.empty() && !listed.is_null()) {
    listed.get_to(paths);
  }
  if (std::error_code missing; paths.empty()) paths = {fs::is_directory(root / "data", missing) ? "data" : "."};
  for (std::string& path : paths) path = cli::to_text(fs::absolute(root / cli::to_path(path)).lexically_normal());
  return paths;
}

Json on_document(decltype(&hover) work, Project& project, const Json& params) {
  const std::string name = project.name_of(uri_in(params));
  return name.empty() ? Json() : work(project.workspace().completer(), {name, project.text_of(name).text()}, params);
}

class Server {
 public:
  Server(std::vector<std::string> paths, Channel& channel, Checker& checker)
      : paths_(std::move(paths)), channel_(channel), checker_(checker) {}

  /// Returns the exit status, which the protocol has be 1 unless `shutdown` came first.
  int serve() {
    while (std::optional<Json> message = channel_.receive()) {
      const Json& id = member_at(*message, "/id");
      const Json& method = member_at(*message, "/method");
      const bool has_good_id = id.is_number() || id.is_string();
      if (!method.is_string() && (message->contains("result") || message->contains("error"))) continue;
      if (!method.is_string() || (message->contains("id") && !has_good_id)) {
        channel_.refuse(has_good_id ? id : Json(), ErrorCode::invalid_request,
                        "a message is an object with a 'method', and an 'id' is a number or a string");
      } else if (method == "exit") {
        break;
      } else if (has_good_id) {
        take_request(id, method.get_ref<const std::string&>(), std::move((*message)["params"]));
      } else if (stage_ == Stage::serving) {
        take_notification(method.get_ref<const std::string&>(), (*message)["params"]);
      }
    }
    return stage_ == Stage::shut_down ? 0 : 1;
  }

 private:
  enum class Stage { starting, serving, shut_down };

  void take_request(const Json& id, const std::string& method, Json params) {
    if (method == "initialize" && stage_ == Stage::starting) return initialize(id, params);
    if (stage_ == Stage::starting) {
      return channel_.refuse(id, ErrorCode::server_not_initialized, "'initialize' must come first");
    }
    if (stage_ == Stage::shut_down || method == "initialize") {
      return channel_.refuse(id, ErrorCode::invalid_request,
                             stage_ == Stage::shut_down ? "the server is shut down" : "'initialize' comes only once");
    }
    if (method == "textDocument/completion" && complete_at_once(id, params)) return;

    using Handler = Json (*)(Project&, const Json&);
    static const std::map<std::string, Handler> handlers = {
        {"textDocument/completion",
         [](Project& project, const Json& asked) { return on_document(complete, project, asked); }},
        {"textDocument/hover", [](Project& project, const Json& asked) { return on_document(hover, project, asked); }},
        {"textDocument/definition", go_to_definition},
        {"textDocument/references", list_references},
        {"textDocument/prepareRename", prepare_rename},
        {"textDocument/documentSymbol", outline},
        {"shutdown", [](Project& /*project*/, const Json& /*asked*/) { return Json(); }}};
    // To copy what is nested very deeply would overflow the stack.
    const auto asked = std::make_shared<const Json>(std::move(params));
    if (const auto handler = handlers.find(method); handler != handlers.end()) {
      checker_.ask(id, [asked, work = handler->second](Project& project, const Problems& /*problems*/) {
        return work(project, *asked);
      });
    } else if (method == "textDocument/rename") {
      checker_.ask(id, [asked, takes_versions = takes_versions_](Project& project, const Problems& /*problems*/) {
        Json edit = rename(project, *asked);
        return takes_versions ? with_versions(std::move(edit), project.documents()) : edit;
      });
    } else if (method == "textDocument/codeAction") {
      checker_.ask(
          id, [asked](Project& project, const Problems& problems) { return problems.quick_fixes(project, *asked); });
    } else {
      channel_.refuse(id, ErrorCode::method_not_found, "there is no method " + cli::quote(method));
    }
    if (method == "shutdown") stage_ = Stage::shut_down;
  }

  void initialize(const Json& id, const Json& params) {
    std::vector<std::string> paths;
    channel_.answer(id, [&]() -> Json {
      paths = project_paths(paths_, params);
      return {{"capabilities", capabilities()}, {"serverInfo", {{"name", "kinecue"}, {"version", KINECUE_VERSION}}}};
    });
    if (paths.empty()) return;
    takes_versions_ = member_at(params, "/capabilities/workspace/workspaceEdit/documentChanges") == true;
    stage_ = Stage::serving;
    checker_.open_project(std::move(paths));
  }

  /// False if it has to wait for a load.
  bool complete_at_once(const Json& id, const Json& params) {
    const Json& uri = member_at(params, "/textDocument/uri");
    const auto ready = uri.is_string() ? checker_.completion_for(uri_in(params)) : std::nullopt;
    if (!ready) return false;
    const Buffer file{ready->name, documents_.at(uri_in(params))->text};
    channel_.answer(id, [&] { return file.name.empty() ? Json() : complete(ready->completer, file, params); });
    return true;
  }

  /// It has no answer to put an error in, so that goes to the editor's log.
  void take_notification(const std::string& method, const Json& params) {
    try {
      if (method == "$/cancelRequest" && params.at("id").is_primitive()) return checker_.cancel(params["id"]);
      if (method == "textDocument/didOpen") {
        open_document(documents_, params);
      } else if (method == "textDocument/didChange") {
        change_document(documents_, params);
      } else if (method == "textDocument/didClose") {
        documents_.erase(uri_in(params));
      } else if (method != "textDocument/didSave" && method != "workspace/didChangeWatchedFiles") {
        return;
      }
      checker_.show(documents_);
    } catch (const std::exception& error) {
      channel_.notify("window/logMessage", {{"type", 1}, {"message", method + " is ignored: " + error.what()}});
    }
  }

  std::vector<std::string> paths_;
  Channel& channel_;
  Checker& checker_;
  Stage stage_ = Stage::starting;
  bool takes_versions_ = false;
  Documents documents_;
};

}  // namespace
}  // namespace kinecue::lsp

int kinecue::cli::serve_editor(const LspOptions& options) {
  lsp::Channel channel;
  lsp::Checker checker(channel);
  int status = exit_bad_call;
  std::thread reader([&] {
    try {
      status = lsp::Server(options.paths, channel, checker).serve();
    } catch (const std::exception& error) {
      channel.show_error(error.what());
    }
    checker.stop();
  });
  // Loading stays on the first thread, since the deepest tweens need more stack than macOS gives to the others.
  checker.run();
  reader.join();
  return status;
}
