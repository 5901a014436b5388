// `kinecue names`
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/names/source.hpp"
#include "cli/text.hpp"
#include "kinecue/tooling.hpp"

namespace kinecue::cli {
namespace {

bool is_namespace_part(std::string_view part, Language language) {
  constexpr std::string_view digits = "0123456789";
  constexpr std::string_view allowed = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_";
  return !part.empty() && part.find_first_of(digits) != 0 && part.find_first_not_of(allowed) == part.npos &&
         !is_keyword(part, language);
}

bool is_namespace(std::string_view text, Language language) {
  const std::string_view separator = language == Language::cpp ? "::" : ".";
  const std::size_t end = language == Language::typescript ? text.npos : text.find(separator);
  return is_namespace_part(text.substr(0, end), language) &&
         (end == text.npos || is_namespace(text.substr(end + separator.size()), language));
}

bool already_holds(const std::string& path, std::string_view bytes) {
  // A pipe or a device has no size, and so is never read.
  std::error_code error;
  if (std::filesystem::file_size(to_path(path), error) != bytes.size()) return false;
  std::string held(bytes.size(), '\0');
  std::ifstream(to_path(path), std::ios::binary).read(held.data(), static_cast<std::streamsize>(held.size()));
  return held == bytes;
}

}  // namespace

int names(const NamesOptions& options) {
  const Language language = options.language == "cpp"  ? Language::cpp
                            : options.language == "cs" ? Language::csharp
                                                       : Language::typescript;
  if (!options.outer.empty() && !is_namespace(options.outer, language)) {
    const char* example = language == Language::cpp      ? "game::names"
                          : language == Language::csharp ? "Game.Data"
                                                         : "names";
    return refuse(quote(options.outer) + " cannot be the namespace: write one like " + quote(example) +
                  ", of ASCII letters, digits and '_', with no reserved word");
  }
  if (!options.output.empty() && is_among(options.output, tooling::files(options.paths))) {
    return refuse(quote(options.output) + " is one of the project's files: write the constants somewhere else");
  }
  const Project project = load_project(options.paths);
  if (!project.library) return project.status;

  const NamesSource source = write_source(list_names(*project.library), language, options.outer);
  for (const std::string& note : source.notes) std::cerr << "note: " + tooling::printable(note) + '\n';
  if (options.output.empty()) {
    std::cout << source.text;
    return exit_fine;
  }
  // A file that keeps its time does not make the game compile again.
  return already_holds(options.output, source.text) ? exit_fine : write_file(options.output, source.text);
}

}  // namespace kinecue::cli
