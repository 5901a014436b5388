// JSON-RPC messages on standard input and output, each after its `Content-Length` header.
#pragma once

#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

namespace kinecue::lsp {

using Json = nlohmann::json;

/// The protocol's numbers.
enum class ErrorCode {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  server_not_initialized = -32002,
  request_cancelled = -32800,
  request_failed = -32803,
};

/// Thrown to answer a request with an error.
struct Refusal : std::runtime_error {
  Refusal(ErrorCode error, const std::string& message) : std::runtime_error(message), code(error) {}
  ErrorCode code;
};

/// One thread may receive, and any may send.
class Channel {
 public:
  Channel();

  /// Nothing at the end of the input. It answers what is not JSON with an error, and goes on to the next message.
  std::optional<Json> receive();

  void notify(std::string_view method, Json params);
  /// Shows a message that is about no place in a file.
  void show_error(const std::string& message);
  void refuse(const Json& id, ErrorCode code, std::string_view message);

  /// Sends what `work` returns, or the error that it throws.
  void answer(const Json& id, const auto& work) {
    try {
      send({{"id", id}, {"result", work()}});
    } catch (const Refusal& refusal) {
      refuse(id, refusal.code, refusal.what());
    } catch (const Json::exception& error) {
      refuse(id, ErrorCode::invalid_params, error.what());
    } catch (const std::exception& error) {
      refuse(id, ErrorCode::internal_error, error.what());
    }
  }

 private:
  void send(Json message);

  std::mutex sending_;
};

}  // namespace kinecue::lsp
