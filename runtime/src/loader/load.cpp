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

class Loading {
 public:
  /// `paths` is empty for buffers.
  LoadResult load(std::span<const Input> inputs, const std::vector<std::string>& paths, const LoadOptions& options,
                  const OnDecoded& on_decoded) {
    auto definitions = std::make_shared<Definitions>();
    Decoder decoder(report_, *definitions->texts);
    files_ = read_project_files(inputs, sources_, reading_, decoder);
    decode(files_, decoder, *definitions);
    add_reading_problems();
    for (ProjectFile& file : files_) {
      // The names of a table's columns may lie in its mapping.
      if (file.mappings.empty()) file.tree = {};
    }
    if (on_decoded) on_decoded(*definitions, sources_);
    if (!options.assets.empty()) check_assets(*definitions, options.assets, sources_, report_);
    const bool is_empty = defines_nothing(*definitions);
    LoadResult result{link(std::move(definitions), report_), {}};
    result.diagnostics = sources_.diagnostics(report_);
    // What a pack holds was checked when it was made, and its times have lost their units.
    std::erase_if(result.diagnostics, [](const Diagnostic& diagnostic) {
      return diagnostic.code == name_of(Code::suspicious) && format_of(diagnostic.location.file) == Format::pack;
    });
    if (is_empty && result.diagnostics.empty() && !paths.empty()) result.diagnostics.push_back(nothing_was_read(paths));
    return result;
  }

 private:
  /// A repeated key, say, is no concern of ours in a file of a newer version or of another tool. A mapped file is
  /// judged as its mapping reads it.
  void add_reading_problems() {
    std::vector<bool> passed_over(sources_.size());
    for (const ProjectFile& file : files_) passed_over[file.tree.file] = file.is_mapped;
    for (const Problem& problem : report_.problems()) {
      const std::uint32_t file = problem.place.file;
      if (problem.code == Code::version || (problem.code == Code::foreign_file && !files_[file].tree.incomplete)) {
        passed_over[file] = true;
      }
    }
    for (const Problem& problem : reading_.problems()) {
      if (!passed_over[problem.place.file]) report_.add(problem.code, problem.place, {}) = problem;
    }
  }

  Sources sources_;
  std::deque<ProjectFile> files_;
  Report reading_;
  Report report_;
};

}  // namespace

LoadResult load_project(const Paths& paths, const LoadOptions& options, const OnDecoded& on_decoded) {
  try {
    std::vector<Input> inputs;
    for (FoundFile& file : discover(paths.list())) inputs.push_back({std::move(file), {}});
    return Loading().load(inputs, paths.list(), options, on_decoded);
  } catch (const std::exception& error) {
    return {nullptr, {diagnostic_of(error, "project")}};
  }
}

LoadResult load_project(std::span<const Buffer> buffers, const LoadOptions& options, const OnDecoded& on_decoded) {
  try {
    std::vector<Input> inputs;
    for (const Buffer& buffer : buffers) inputs.push_back({{std::string(buffer.name)}, buffer.bytes});
    return Loading().load(inputs, {}, options, on_decoded);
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
