#include "cli/console.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>
#include <system_error>
#include <utility>

#include "cli/commands.hpp"
#include "cli/text.hpp"
#include "kinecue/tooling.hpp"

#ifdef _WIN32
// windows.h would make macros of `min` and `max`. MinGW's standard library has already asked it not to.
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#else
#include <unistd.h>
#endif

namespace kinecue::cli {
namespace {

namespace fs = std::filesystem;

bool wants_color(Stream stream) {
  const char* no_color = std::getenv("NO_COLOR");
  if (no_color != nullptr && *no_color != '\0') return false;

#ifdef _WIN32
  HANDLE console = GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
#else
  return isatty(stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO) != 0;
#endif
}

std::error_code write_in_place(const fs::path& path, std::string_view bytes) {
  errno = 0;
  std::ofstream file(path, std::ios::binary);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  return file ? std::error_code() : std::error_code(errno != 0 ? errno : EIO, std::generic_category());
}

/// The draft is hidden, so that a watcher of the folder passes over it.
std::error_code replace(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) return error;

  const fs::path draft = path.parent_path() / (".kinecue-" + std::to_string(std::random_device()()) + ".tmp");
  error = write_in_place(draft, bytes);
  std::error_code ignored;
  if (const fs::file_status old = fs::status(path, ignored); fs::exists(old)) {
    fs::permissions(draft, old.permissions(), ignored);
  }
  if (!error) fs::rename(draft, path, error);
  if (error) fs::remove(draft, ignored);
  return error;
}

}  // namespace

#ifdef _WIN32
std::vector<std::string> start_console(int argc, char** /*argv*/) {
  SetConsoleOutputCP(CP_UTF8);
  // A pack on standard output must be the same bytes as one in a file, and as on every other system.
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  // The language server's messages are counted in bytes.
  _setmode(_fileno(stdin), _O_BINARY);
  // `argv` is in the system's code page, which cannot hold every name.
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &argc);
  std::vector<std::string> arguments;
  for (int index = 1; wide != nullptr && index < argc; ++index) {
    const std::u8string text = fs::path(wide[index]).u8string();
    arguments.emplace_back(text.begin(), text.end());
  }
  LocalFree(wide);
  return arguments;
}
#else
std::vector<std::string> start_console(int argc, char** argv) { return {argv + std::min(argc, 1), argv + argc}; }
#endif

Project load_project(const std::vector<std::string>& paths) {
  LoadResult loaded = load(paths);
  print_diagnostics(loaded.diagnostics);
  return {std::move(loaded.library), status_of(loaded.diagnostics)};
}

void print_diagnostics(std::span<const Diagnostic> diagnostics, Stream stream) {
  (stream == Stream::output ? std::cout : std::cerr) << format(diagnostics, {.color = wants_color(stream)});
}

int status_of(std::span<const Diagnostic> diagnostics) {
  int status = exit_fine;
  for (const Diagnostic& diagnostic : diagnostics) {
    // A mapping that names no file is a mistake in the data, and has a line to show.
    if (diagnostic.code == "unreadable" && diagnostic.location.excerpt.empty()) return exit_bad_call;
    if (diagnostic.severity == Severity::error) status = exit_bad_data;
  }
  return status;
}

int refuse(std::string_view message) {
  std::cerr << "error: " << tooling::printable(message) << '\n';
  return exit_bad_call;
}

int write_file(const std::string& path, std::string_view bytes) {
  // A link, a pipe or a device must be written through, not replaced.
  const fs::path named = to_path(path);
  std::error_code error;
  const fs::file_status status = fs::status(named, error);
  if (fs::is_regular_file(status)) {
    // Only a link needs resolving, which MinGW cannot do on a network share.
    const fs::path real = fs::is_symlink(named, error) ? fs::canonical(named, error) : named;
    if (!error) error = replace(real, bytes);
  } else {
    error = fs::exists(status) ? write_in_place(named, bytes) : replace(named, bytes);
  }
  return error ? refuse("cannot write " + quote(path) + ": " + error.message()) : exit_fine;
}

}  // namespace kinecue::cli
