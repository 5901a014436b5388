#include "support/scratch.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "loader/read/paths.hpp"

#ifndef _WIN32
#include <sys/wait.h>
#endif

namespace kinecue::test {

namespace fs = std::filesystem;
using detail::to_path;

Scratch::Scratch() {
  std::random_device random;
  do {
    // No code page of Windows' has all of these letters, so a path that goes through one is lost.
    root_ = detail::to_text(fs::temp_directory_path() / to_path("kinecue-tést-動き-ход-" + std::to_string(random())));
  } while (!fs::create_directory(to_path(root_)));
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(to_path(root_), ignored);
}

std::string Scratch::path(std::string_view name) const {
  return name.empty() ? root_ : root_ + '/' + std::string(name);
}

void Scratch::write(std::string_view name, std::string_view bytes) const {
  fs::create_directories(to_path(path(name)).parent_path());
  std::ofstream(to_path(path(name)), std::ios::binary) << bytes;
}

std::string Scratch::read(std::string_view name) const { return read_file(path(name)); }

bool Scratch::has(std::string_view name) const { return fs::exists(to_path(path(name))); }

Outcome Scratch::run(const std::string& arguments) const {
  const std::string command = "\"" + root_ + "\" && \"" KINECUE_COMMAND "\" " + arguments + " >.out 2>.err";
#ifdef _WIN32
  const int status = _wsystem(to_path("cd /d " + command).c_str());
#else
  const int result = std::system(("cd " + command).c_str());
  const int status = WIFEXITED(result) ? WEXITSTATUS(result) : -1;
#endif
  return {status, read(".out"), read(".err")};
}

std::string read_file(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(to_path(path), std::ios::binary).rdbuf();
  return bytes.str();
}

}  // namespace kinecue::test
