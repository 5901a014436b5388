// What the command writes to a terminal, and how that differs from what it writes to a file.
#ifndef _WIN32

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <regex>
#include <stdexcept>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/scratch.hpp"

namespace kinecue {
namespace {

using test::Scratch;
using testing::HasSubstr;

/// What `kinecue <arguments>` shows on a pseudo-terminal. It is read afterwards, so it must be short.
std::string show_on_terminal(const Scratch& folder, const std::string& variables, const std::string& arguments) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0) throw std::runtime_error("no terminal");
  const std::string command = "cd \"" + folder.path() + "\" && unset NO_COLOR && " + variables +
                              " \"" KINECUE_COMMAND "\" " + arguments + " >" + ptsname(terminal) + " 2>&1";
  EXPECT_NE(std::system(command.c_str()), -1);

  std::string shown;
  std::array<char, 256> chunk{};
  for (ssize_t size = 0; (size = read(terminal, chunk.data(), chunk.size())) > 0;) {
    shown.append(chunk.data(), static_cast<std::size_t>(size));
  }
  close(terminal);
  std::erase(shown, '\r');
  return shown;
}

TEST(Terminal, GetsTheSameTextInColourUnlessNoColorIsSet) {
  const Scratch folder;
  folder.write("a.yaml", "tweens: {pop: {to: {scale: 2}, ease: qaud_in}}");
  const test::Outcome outcome = folder.run("validate a.yaml");
  const std::string plain = outcome.out + outcome.err;
  ASSERT_THAT(plain, HasSubstr("did you mean 'quad_in'?"));

  const std::string coloured = show_on_terminal(folder, "", "validate a.yaml");
  EXPECT_THAT(coloured, HasSubstr("\x1b[1;31m"));
  EXPECT_EQ(std::regex_replace(coloured, std::regex("\x1b\\[[0-9;]*m"), ""), plain);
  EXPECT_EQ(show_on_terminal(folder, "NO_COLOR=", "validate a.yaml"), coloured);
  EXPECT_EQ(show_on_terminal(folder, "NO_COLOR=1", "validate a.yaml"), plain);

  const std::string as_json = "validate a.yaml --format json";
  EXPECT_EQ(show_on_terminal(folder, "", as_json), folder.run(as_json).out);
}

}  // namespace
}  // namespace kinecue

#endif
