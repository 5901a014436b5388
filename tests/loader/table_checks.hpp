// What the tests of tables and patches share.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "decode_checks.hpp"
#include "kinecue/load.hpp"

namespace kinecue::test {

/// The files load with no diagnostic but `unknown-column`, as the same data as the clean YAML.
inline void expect_read_as(std::initializer_list<Buffer> files, std::string_view clean) {
  SCOPED_TRACE(clean);
  const LoadResult loaded = load(files);
  for (const Diagnostic& diagnostic : loaded.diagnostics) {
    EXPECT_EQ(diagnostic.code, "unknown-column") << format(loaded.diagnostics);
  }
  EXPECT_EQ(packed(loaded), packed(load({{"clean.yaml", clean}})));
}

/// `verdict` is such as "wrong-type fx.csv:2:8". `words` are in the message or the hint.
inline void expect_only(std::initializer_list<Buffer> files, std::string_view verdict, const std::string& words = {}) {
  SCOPED_TRACE(std::string(verdict) + " " + words);
  const LoadResult loaded = load(files);
  ASSERT_EQ(loaded.diagnostics.size(), 1U) << format(loaded.diagnostics);
  const Diagnostic& found = loaded.diagnostics.front();
  const Location& at = found.location;
  EXPECT_EQ(found.code + ' ' + at.file + ':' + std::to_string(at.line) + ':' + std::to_string(at.column), verdict)
      << found.message;
  EXPECT_THAT(found.message + " " + found.hint, testing::HasSubstr(words));
  EXPECT_EQ(static_cast<bool>(loaded), found.severity == Severity::warning);
}

}  // namespace kinecue::test
