// The results of `kinecue test` as JUnit XML, which CI services show.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "kinecue/diagnostics.hpp"

namespace kinecue::cli {

struct TestResult {
  /// A `broken` script has errors, or its data has, so it did not run.
  enum class Verdict : std::uint8_t { passed, failed, broken };

  /// The script's path.
  std::string name;
  Verdict verdict = Verdict::passed;
  /// Unless it passed, one of them is an error.
  std::vector<Diagnostic> diagnostics;
  std::size_t expectations = 0;
};

/// One suite, with a case for each result. It has no times, so the same results give the same bytes.
std::string junit_of(std::span<const TestResult> results);

}  // namespace kinecue::cli
