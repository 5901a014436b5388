#include "preview/server.hpp"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

namespace kinecue::test {

PreviewServer::PreviewServer(const std::string& path) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0 || (process_ = fork()) < 0) throw std::runtime_error("cannot start kinecue");
  if (process_ == 0) {
    dup2(ends[1], STDOUT_FILENO);
    // Should the test crash, the server does not stay for ever.
    alarm(120);
    execl(KINECUE_COMMAND, "kinecue", "preview", path.c_str(), "--port", "0", nullptr);
    _exit(EXIT_FAILURE);
  }
  close(ends[1]);
  for (char letter = 0; read(ends[0], &letter, 1) == 1 && letter != '\n';) greeting_ += letter;
  close(ends[0]);
  if (greeting_.empty()) throw std::runtime_error("kinecue preview printed no address");
  port_ = std::stoi(greeting_.substr(greeting_.rfind(':') + 1));
}

PreviewServer::~PreviewServer() {
  kill(process_, SIGTERM);
  waitpid(process_, nullptr, 0);
}

HttpReply PreviewServer::send(const std::string& line, const std::string& headers, const std::string& body) const {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(static_cast<std::uint16_t>(port_));
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  const int connection = socket(AF_INET, SOCK_STREAM, 0);
  std::string text;
  if (connect(connection, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) {
    const std::string request = line + " HTTP/1.1\r\n" + headers + "\r\n" + body;
    ::send(connection, request.data(), request.size(), MSG_NOSIGNAL);
    std::array<char, 4096> buffer{};
    for (ssize_t size = 0; (size = read(connection, buffer.data(), buffer.size())) > 0;) {
      text.append(buffer.data(), static_cast<std::size_t>(size));
    }
  }
  close(connection);
  const std::size_t gap = text.find("\r\n\r\n");
  if (gap == std::string::npos) return {};
  return {std::stoi(text.substr(text.find(' '))), text.substr(0, gap), text.substr(gap + 4)};
}

HttpReply PreviewServer::call(const std::string& name, const std::string& body, const std::string& more_headers) const {
  const std::string length = "Content-Length: " + std::to_string(body.size()) + "\r\n";
  return send("POST /api/" + name, host() + "Content-Type: application/json\r\n" + length + more_headers, body);
}

}  // namespace kinecue::test
