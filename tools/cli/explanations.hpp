// What each diagnostic code means. `explain`, SARIF's rules and docs/diagnostics.md all come from this text.
#pragma once

#include <span>
#include <string_view>

#include "kinecue/diagnostics.hpp"

namespace kinecue::cli {

struct Explanation {
  Severity severity;
  std::string_view code;
  std::string_view summary;
  /// One paragraph, with `code` in backticks.
  std::string_view details;
  /// A whole project that gives this code and no other, and the same project mended.
  std::string_view example;
  std::string_view fix;
  /// Of the two: "yaml", "json", "csv", or "text" where they show more than one file's text.
  std::string_view language = "yaml";
};

/// One for each code, errors first.
std::span<const Explanation> explanations();

}  // namespace kinecue::cli
