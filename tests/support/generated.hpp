// Files in the repository that the code generates.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <string>

#include "support/scratch.hpp"

namespace kinecue::test {

/// Fails unless the file holds `text`. With KINECUE_REGENERATE in the environment, writes it instead.
inline void expect_up_to_date(const std::string& name, const std::string& text) {
  const std::string path = KINECUE_SOURCE_DIR "/" + name;
  if (std::getenv("KINECUE_REGENERATE") != nullptr) std::ofstream(path, std::ios::binary) << text;
  EXPECT_TRUE(read_file(path) == text) << name << " is stale: run this test with KINECUE_REGENERATE=1";
}

}  // namespace kinecue::test
