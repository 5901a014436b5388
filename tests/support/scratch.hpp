// A temporary folder for a test's files, in which it can also run the `kinecue` command.
#pragma once

#include <string>
#include <string_view>

namespace kinecue::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Names are relative to the folder, which is removed with the object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path(std::string_view name = {}) const;

  /// Makes the folders above it too.
  void write(std::string_view name, std::string_view bytes) const;
  std::string read(std::string_view name) const;
  bool has(std::string_view name) const;

  /// Runs `kinecue <arguments>` in the folder, through the shell. Only for the tests in tests/cli and tests/lsp.
  Outcome run(const std::string& arguments) const;

 private:
  std::string root_;
};

/// Empty if it cannot be read.
std::string read_file(const std::string& path);

}  // namespace kinecue::test
