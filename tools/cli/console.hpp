// What the commands share: loading a project, printing its diagnostics, and writing results.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kinecue/load.hpp"

namespace kinecue::cli {

enum class Stream : std::uint8_t { output, error };

struct Project {
  /// Null if it did not load; the command then returns `status`.
  std::shared_ptr<const Library> library;
  int status = 0;
};

/// Sets the console to UTF-8, and returns the arguments after the program's name, in UTF-8 too.
std::vector<std::string> start_console(int argc, char** argv);

/// Loads the paths, and prints their diagnostics on standard error.
Project load_project(const std::vector<std::string>& paths);

/// As text, in colour if the stream is a terminal and NO_COLOR is not set.
void print_diagnostics(std::span<const Diagnostic> diagnostics, Stream stream = Stream::error);

/// `exit_bad_call` if a path could not be read, `exit_bad_data` for any other error, else `exit_fine`.
int status_of(std::span<const Diagnostic> diagnostics);

/// Prints "error: <message>" on standard error, with control characters replaced. Returns `exit_bad_call`.
int refuse(std::string_view message);

/// Writes all of the bytes or, saying why on standard error, leaves the file as it was. Makes the folders above it.
/// Returns the exit status.
int write_file(const std::string& path, std::string_view bytes);

}  // namespace kinecue::cli
