// cpp-httplib is slow to compile, so no other file includes it.
#include "preview/server/http.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <httplib.h>

#include "preview/server/page.hpp"

namespace kinecue::previewer {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr std::size_t longest_body = std::size_t{64} * 1024;

struct HttpError {
  int status;
  const char* reason;
};

bool is_own_host(const std::string& host, int port) {
  const std::array<std::string, 2> names = {loopback, "localhost"};
  return std::ranges::any_of(names, [&](const std::string& name) {
    return host == name + ':' + std::to_string(port) || (port == 80 && host == name);
  });
}

/// Any site that the user visits can make the browser send requests here, or point its own name at this computer.
std::optional<HttpError> check_request(const httplib::Request& request, int port) {
  const std::string host = request.get_header_value("Host");
  if (request.get_header_value_count("Host") != 1 || !is_own_host(host, port)) return {{403, "foreign Host"}};
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    return {{403, "foreign Origin"}};
  }
  if (request.has_header("Range")) return {{400, "ranges are not served"}};
  // Either would get round the limit on a body's length.
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding")) {
    return {{400, "a body must not be encoded"}};
  }
  if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
  if (request.method != "POST") return {{405, "only GET and POST are served"}};
  if (!request.has_header("Content-Length")) return {{411, "a body needs a Content-Length"}};
  if (request.get_header_value("Content-Type") != "application/json") return {{415, "a body must be JSON"}};
  return std::nullopt;
}

const char* media_type_of(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/javascript; charset=utf-8";
}

/// What a provider of known length gives is never compressed, which on one computer would only cost time.
void send(httplib::Response& response, std::string content, const char* media_type) {
  const std::size_t size = content.size();
  response.set_content_provider(
      size, media_type, [text = std::move(content)](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return sink.write(text.data() + offset, length);
      });
}

void send_page_file(const httplib::Request& request, httplib::Response& response) {
  const std::string name = request.path == "/" ? "index.html" : request.path.substr(1);
  const std::span<const PageFile> files = page_files();
  const auto file = std::ranges::find(files, name, &PageFile::name);
  if (file == files.end()) {
    response.status = 404;
    return;
  }
  send(response, std::string(file->bytes.begin(), file->bytes.end()), media_type_of(name));
}

/// By default cpp-httplib lets two programs share a port, and each would get some of the other's requests.
void claim_port_alone(socket_t socket) {
  const int yes = 1;
#ifdef _WIN32
  setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&yes), sizeof yes);
#else
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
#endif
}

}  // namespace

HttpServer::HttpServer(Answerer answer) : server_(std::make_unique<httplib::Server>()) {
  server_->set_socket_options(claim_port_alone);
  server_->set_tcp_nodelay(true);
  server_->set_payload_max_length(longest_body);
  // The unread body of a refused request must not be taken for a further request.
  server_->set_keep_alive_max_count(1);
  server_->set_default_headers({
      {"Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"X-Content-Type-Options", "nosniff"},
      {"Cache-Control", "no-store"},
  });

  server_->set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
    if (const std::optional<HttpError> refusal = check_request(request, port_)) {
      response.status = refusal->status;
      response.set_content(refusal->reason, "text/plain");
    } else if (request.method == "POST") {
      return httplib::Server::HandlerResponse::Unhandled;
    } else if (request.path.starts_with('/')) {
      send_page_file(request, response);
    } else {
      response.status = 404;
    }
    return httplib::Server::HandlerResponse::Handled;
  });
  server_->Post("/api/([a-z]{1,16})",
                [answer = std::move(answer)](const httplib::Request& request, httplib::Response& response) {
                  Reply reply = answer(request.matches.str(1), request.body);
                  response.status = reply.status;
                  send(response, std::move(reply.json), "application/json");
                });
}

HttpServer::~HttpServer() = default;

std::optional<int> HttpServer::bind(int port) {
  if (port == 0) {
    port_ = server_->bind_to_any_port(loopback);
  } else if (server_->bind_to_port(loopback, port)) {
    port_ = port;
  }
  return port_ > 0 ? std::optional(port_) : std::nullopt;
}

void HttpServer::serve() { server_->listen_after_bind(); }

}  // namespace kinecue::previewer
