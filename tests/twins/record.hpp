// What one run did and saw. It keeps only digests, unless it is to explain a failure.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "twins/text.hpp"

namespace kinecue::test {

inline std::uint64_t digest_of(const void* bytes, std::size_t size) {
  return std::hash<std::string_view>()({static_cast<const char*>(bytes), size});
}

struct Record {
  /// Something that twins must agree in, as text.
  struct Sight {
    std::string text;
    /// The length of `calls` at the time.
    std::size_t calls_before;
  };

  /// Adds a line to `calls`.
  template <class... Pieces>
  void say(const Pieces&... pieces) {
    if (!has_words) return;
    const std::string line = std::string(2 * indent, ' ') + joined({pieces...}) + "\n";
    calls += line;
    if (echoes) std::fputs(line.c_str(), stderr);
  }

  template <class Describe>
  void see(std::uint64_t digest, const Describe& describe) {
    if (is_blind) return;
    digests.push_back(digest);
    if (has_words) sights.push_back({describe(), calls.size()});
  }

  /// A result, of a type that has no padding.
  template <class Result>
  Result see(const char* what, Result result) {
    see(digest_of(&result, sizeof result), [&] { return joined({what, ": ", result}); });
    return result;
  }

  /// For a fault that shows without a twin.
  void fail(const std::string& message) {
    if (!fault.empty()) return;
    fault = message;
    calls_before_fault = calls.size();
  }

  bool has_words = false;
  /// Prints each call before it is made, for a run that crashes.
  bool echoes = false;
  /// Set while this world does something that its twin does not, so that it is left out of the comparison.
  bool is_blind = false;
  std::size_t indent = 1;

  std::string calls;
  std::vector<std::uint64_t> digests;
  std::vector<Sight> sights;
  std::string fault;
  std::size_t calls_before_fault = 0;
};

}  // namespace kinecue::test
