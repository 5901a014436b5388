// A running `kinecue preview`, and a client that sends it requests exactly as they are written.
#pragma once

#include <sys/types.h>

#include <string>

namespace kinecue::test {

struct HttpReply {
  int status = 0;
  std::string head;
  std::string body;
};

/// It takes a free port, and is stopped with the object.
class PreviewServer {
 public:
  explicit PreviewServer(const std::string& path);
  PreviewServer(const PreviewServer&) = delete;
  PreviewServer& operator=(const PreviewServer&) = delete;
  ~PreviewServer();

  /// The first line that it printed.
  const std::string& greeting() const { return greeting_; }
  std::string port() const { return std::to_string(port_); }
  /// The header that a browser would send, with its line break.
  std::string host() const { return "Host: 127.0.0.1:" + port() + "\r\n"; }

  /// `line` is such as "GET /". All that the server sends until it hangs up is in the reply.
  HttpReply send(const std::string& line, const std::string& headers, const std::string& body = "") const;
  /// As the page does it.
  HttpReply call(const std::string& name, const std::string& body, const std::string& more_headers = "") const;

 private:
  pid_t process_ = 0;
  std::string greeting_;
  int port_ = 0;
};

}  // namespace kinecue::test
