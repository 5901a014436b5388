// Reading a call's arguments, each within its bounds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <glm/vec3.hpp>
#include <nlohmann/json.hpp>

#include "kinecue/machines.hpp"
#include "kinecue/value.hpp"

namespace kinecue::previewer {

using Json = nlohmann::json;

/// Thrown for a call that gets no answer; the page shows its message.
struct Refusal : std::runtime_error {
  static constexpr int bad_request = 400;
  static constexpr int not_found = 404;
  /// The session that the call names has ended.
  static constexpr int gone = 410;
  static constexpr int too_heavy = 422;

  Refusal(int http_status, const std::string& message) : std::runtime_error(message), status(http_status) {}

  /// For a name that the data does not define.
  static Refusal unknown(std::string_view noun, std::string_view name);

  int status;
};

/// Of a number, a boolean, or a list of up to four numbers. Refuses all else, in words about `key`.
Value value_of(std::string_view key, const Json& json);
/// Its value alone.
Json json_of(const Variable& variable);
Json json_of(const glm::dvec3& vector);

/// A field that is left out is empty, or the least that it may be. What the calls return borrows from the request.
class Request {
 public:
  /// The most rows of a list that a call may name or ask for.
  static constexpr std::size_t most_rows = 200;
  static constexpr std::size_t furthest_row = 1'000'000'000;

  explicit Request(std::string_view body);

  bool has(const char* key) const { return fields_.contains(key); }
  /// Those of these fields that it has, to tell whether two requests ask for the same.
  Json only(std::initializer_list<const char*> keys) const;

  std::string_view text(const char* key) const;
  double number(const char* key, double least, double most) const;
  std::size_t count(const char* key, std::size_t most) const;
  std::vector<std::string_view> texts(const char* key) const;
  /// The first row and the one past the last that `offset` and `limit` ask for, of a list with `total` rows.
  std::pair<std::size_t, std::size_t> stretch(std::size_t total) const;
  std::vector<std::size_t> indices(const char* key) const;
  /// A map of names to positions.
  std::vector<std::pair<std::string_view, glm::dvec3>> places(const char* key) const;
  /// For chance.
  std::uint64_t seed() const { return count("seed", furthest_row); }
  /// A map of names to numbers and booleans.
  std::vector<Variable> variables(const char* key) const;
  /// A map of names to numbers, lists of up to four, and booleans.
  std::vector<Parameter> parameters(const char* key) const;

 private:
  const Json& field(const char* key, const Json& absent) const;

  Json fields_;
};

}  // namespace kinecue::previewer
