// The web server: it serves the page's files, passes on the page's calls, and refuses all else.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace httplib {
class Server;
}

namespace kinecue::previewer {

struct Reply {
  int status = 200;
  std::string json;
};

/// Answers `POST /api/<call>`. It is called from several threads.
using Answerer = std::function<Reply(std::string_view call, std::string_view body)>;

class HttpServer {
 public:
  explicit HttpServer(Answerer answer);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  /// Takes this port of 127.0.0.1, or a free one for 0, and returns it. Nothing if it cannot be had.
  std::optional<int> bind(int port);
  /// Returns only if the socket fails.
  void serve();

 private:
  std::unique_ptr<httplib::Server> server_;
  int port_ = 0;
};

}  // namespace kinecue::previewer
