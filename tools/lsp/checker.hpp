// The thread that loads the project. It publishes the diagnostics, and answers the requests that need a fresh load.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "kinecue/workspace.hpp"
#include "lsp/channel.hpp"
#include "lsp/documents.hpp"
#include "lsp/problems.hpp"
#include "lsp/project.hpp"

namespace kinecue::lsp {

/// One thread calls `run`, and another the rest.
class Checker {
 public:
  using Work = std::function<Json(Project& project, const Problems& problems)>;

  explicit Checker(Channel& channel) : channel_(channel) {}

  /// Returns after `stop`, when every request has its answer.
  void run();
  void stop();

  /// It must come before all that follows.
  void open_project(std::vector<std::string> paths);
  /// Keystrokes that come during a load are taken together in the next.
  void show(const Documents& documents);
  /// Answers the request when the project has been loaded with the documents as they are now.
  void ask(Json id, Work work);
  void cancel(const Json& id);

  struct Completion {
    inspect::Completer completer;
    /// The document's name in the project, or empty if it has none.
    std::string name;
  };
  /// From the last load, if no document but this one has changed since. Its own text is read afresh, so there is no
  /// need to wait.
  std::optional<Completion> completion_for(const std::string& uri);

 private:
  struct Request {
    Json id;
    Work work;
    Documents documents;
  };

  /// False if nothing has changed.
  bool refresh(Project& project, const Documents& documents);

  Channel& channel_;
  Problems problems_;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::optional<std::vector<std::string>> paths_;
  Documents documents_;
  bool has_news_ = false;
  bool is_stopping_ = false;
  std::deque<Request> requests_;

  // Of the last load.
  std::optional<inspect::Completer> completer_;
  Documents checked_;
  std::map<std::string, std::string> names_;
};

}  // namespace kinecue::lsp
