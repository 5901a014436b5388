// What the tests of decoding share.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kinecue/load.hpp"
#include "library/link.hpp"
#include "loader/write/pack.hpp"

namespace kinecue::test {

/// Data with one mistake. A `^` stands before the character that the diagnostic points at.
struct Mistake {
  std::string_view code;
  std::string_view text;
  /// In the message or the hint.
  std::string_view mentions = {};
};

/// Each text goes between `before` and `after`, in a file of this name.
inline void expect_one_diagnostic_each(std::string_view file, std::string_view before, std::string_view after,
                                       std::initializer_list<Mistake> mistakes) {
  for (const Mistake& mistake : mistakes) {
    std::string text = std::string(before).append(mistake.text).append(after);
    SCOPED_TRACE(text);
    const std::size_t mark = text.find('^');
    ASSERT_NE(mark, std::string::npos);
    text.erase(mark, 1);
    std::uint32_t line = 1;
    std::uint32_t column = 1;
    for (const char byte : text.substr(0, mark)) {
      line += byte == '\n' ? 1 : 0;
      column = byte == '\n' ? 1 : column + ((byte & 0xc0) == 0x80 ? 0 : 1);
    }

    const LoadResult loaded = load({{file, text}});
    EXPECT_EQ(loaded.diagnostics.size(), 1U) << format(loaded.diagnostics);
    if (loaded.diagnostics.empty()) continue;
    const Diagnostic& found = loaded.diagnostics.front();
    EXPECT_EQ(found.code, mistake.code) << found.message;
    EXPECT_EQ(std::pair(found.location.line, found.location.column), std::pair(line, column)) << found.message;
    EXPECT_THAT(found.message + " " + found.hint, testing::HasSubstr(std::string(mistake.mentions)));
    EXPECT_EQ(static_cast<bool>(loaded), found.severity == Severity::warning);
  }
}

inline std::string packed(const LoadResult& loaded, detail::PackFormat as = detail::PackFormat::json) {
  EXPECT_TRUE(loaded) << format(loaded.diagnostics);
  return loaded ? detail::pack(detail::definitions_of(*loaded.library), as).bytes : "";
}

/// The file holds the same data as the clean YAML, which has no diagnostics of its own but `unknown-column`.
inline void expect_same_data(Buffer file, std::string_view clean) {
  SCOPED_TRACE(file.bytes);
  const LoadResult reference = load({{"clean.yaml", clean}});
  for (const Diagnostic& diagnostic : reference.diagnostics) EXPECT_EQ(diagnostic.code, "unknown-column");
  EXPECT_EQ(packed(load({file})), packed(reference));
}

}  // namespace kinecue::test
