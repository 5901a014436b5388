#include "kinecue/load.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "library/link.hpp"
#include "loader/assets.hpp"
#include "loader/loading.hpp"
#include "loader/project/decode_project.hpp"
#include "loader/read/discovery.hpp"
#include "loader/sources.hpp"
#include "loader/wording/codes.hpp"

namespace kinecue {
namespace detail {
namespace {

bool defines_nothing(const Definitions& project) {
  return project.properties.empty() && project.eases.empty() && project.tweens.empty() && project.res_types.empty() &&
         project.columns.empty() && project.groups.empty() && project.effects.empty() && project.machines.empty() &&
         project.host_eases.empty() && project.host_actions.empty() && project.host_guards.empty();
}

/// "No problems" must not be all that is said of a folder whose tables are in files that a scan does not read.
Diagnostic nothing_was_read(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    for (const FoundFile& file : list_folder(path)) {
      const std::optional<Format> format = format_of(file.path);
      if (file.error.empty() && (!format || !traits_of(*format).is_scanned)) files.push_back(file.path);
    }
  }
  std::ranges::sort(files);
  std::string names;
  constexpr std::size_t most_named = 8;
  for (const std::string& file : std::span(files).first(std::min(files.size(), most_named))) {
    names += (names.empty() ? "; passed over: " : ", ") + file;
  }
  if (files.size() > most_named) names += " and " + std::to_string(files.size() - most_named) + " more";
  return {
      .severity = Severity::warning,
      .code = std::string(name_of(Code::empty_file)),
      .message = "these paths define nothing" + names,
      .hint = "a scan reads .json, .yaml, .yml, .csv and .tsv files; any other table needs a mapping under 'tables'",
      .location = {.file = paths.front()}};
}

LoadResult load_once(Loading loading, const LoadOptions& options, const OnLinked& on_linked) {
  LoadResult result = loading.link(options);
  if (on_linked) on_linked(loading);
  return result;
}

}  // namespace

Loading::Loading(std::vector<Input> inputs, std::vector<std::string> paths, const FindUnsaved& find_unsaved)
    : inputs_(std::move(inputs)),
      paths_(std::move(paths)),
      sources_(find_unsaved),
      files_(read_project_files(inputs_, sources_)),
      kept_rows_(find_unsaved ? std::make_unique<KeptRows>() : nullptr) {}

LoadResult Loading::link(const LoadOptions& options) {
  Report report;
  auto definitions = std::make_shared<Definitions>();
  Decoder decoder(report, *definitions->texts);
  decode(files_, decoder, *definitions, kept_rows_.get());
  spent_names_ = std::move(decoder.spent_names());
  add_reading_problems(report);
  for (ProjectFile& file : files_) {
    // The names of a table's columns may lie in its mapping.
    if (file.mappings.empty() && !kept_rows_) file.tree = {};
  }
  if (!options.assets.empty()) check_assets(*definitions, options.assets, sources_, report);
  const bool is_empty = defines_nothing(*definitions);
  library_ = link_despite_errors(std::move(definitions), report);
  LoadResult result{report.errors() == 0 ? library_ : nullptr, sources_.diagnostics(report)};
  // What a pack holds was checked when it was made, and its times have lost their units.
  std::erase_if(result.diagnostics, [](const Diagnostic& diagnostic) {
    return diagnostic.code == name_of(Code::suspicious) && format_of(diagnostic.location.file) == Format::pack;
  });
  if (is_empty && result.diagnostics.empty() && !paths_.empty()) result.diagnostics.push_back(nothing_was_read(paths_));
  return result;
}

/// A repeated key, say, is no concern of ours in a file of a newer version or of another tool. A mapped file is judged
/// as its mapping reads it.
void Loading::add_reading_problems(Report& report) const {
  std::vector<bool> passed_over(sources_.size());
  for (const ProjectFile& file : files_) passed_over[file.tree.file] = file.is_mapped;
  for (const Problem& problem : report.problems()) {
    const std::uint32_t file = problem.place.file;
    if (problem.code == Code::version || (problem.code == Code::foreign_file && !files_[file].tree.incomplete)) {
      passed_over[file] = true;
    }
  }
  for (const ProjectFile& file : files_) {
    for (const Problem& problem : file.reading.problems()) {
      if (!passed_over[problem.place.file]) report.add(problem.code, problem.place, {}) = problem;
    }
  }
}

LoadResult load_project(const Paths& paths, const LoadOptions& options, const OnLinked& on_linked) {
  try {
    std::vector<Input> inputs;
    for (FoundFile& file : discover(paths.list())) inputs.push_back({std::move(file), {}});
    return load_once({std::move(inputs), paths.list()}, options, on_linked);
  } catch (const std::exception& error) {
    return {nullptr, {diagnostic_of(error, "project")}};
  }
}

LoadResult load_project(std::span<const Buffer> buffers, const LoadOptions& options, const OnLinked& on_linked) {
  try {
    std::vector<Input> inputs;
    for (const Buffer& buffer : buffers) inputs.push_back({{std::string(buffer.name)}, buffer.bytes});
    return load_once({std::move(inputs), {}}, options, on_linked);
  } catch (const std::exception& error) {
    return {nullptr, {diagnostic_of(error, "project")}};
  }
}

Diagnostic diagnostic_of(const std::exception& error, std::string_view what) {
  return {.code = std::string(name_of(Code::unreadable)),
          .message = "cannot load the " + std::string(what) + ": " + error.what()};
}

}  // namespace detail

LoadResult load(const Paths& paths, const LoadOptions& options) { return detail::load_project(paths, options, {}); }

LoadResult load(std::span<const Buffer> buffers, const LoadOptions& options) {
  return detail::load_project(buffers, options, {});
}

LoadResult load(std::initializer_list<Buffer> buffers, const LoadOptions& options) {
  return load(std::span(buffers.begin(), buffers.size()), options);
}

}  // namespace kinecue
