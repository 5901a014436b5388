// What the loader says about a project, as text.
#pragma once

#include <algorithm>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kinecue/load.hpp"

namespace kinecue::test {

/// Each diagnostic as "code: message; hint", a line for each.
inline std::string diagnosis_of(const std::string& project) {
  std::string lines;
  for (const Diagnostic& found : load({{"test.yaml", project}}).diagnostics) {
    lines += found.code + ": " + found.message + "; " + found.hint + "\n";
  }
  return lines;
}

inline void expect_one_diagnostic(const std::string& project, const std::string& code, const std::string& words) {
  const std::string found = diagnosis_of(project);
  EXPECT_THAT(found, testing::StartsWith(code + ": ")) << project;
  EXPECT_THAT(found, testing::HasSubstr(words)) << project;
  EXPECT_EQ(std::ranges::count(found, '\n'), 1) << project << "\n" << found;
}

}  // namespace kinecue::test
