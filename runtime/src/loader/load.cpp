#include "kinecue/load.hpp"

#include <exception>
#include <utility>

#include "library/link.hpp"
#include "loader/assets.hpp"
#include "loader/decode/decode.hpp"
#include "loader/loading.hpp"
#include "loader/read/discovery.hpp"
#include "loader/sources.hpp"
#include "loader/wording/codes.hpp"

namespace kinecue {
namespace detail {
namespace {

class Loading {
 public:
  void read(const FoundFile& file) {
    trees_.push_back(file.error.empty() ? sources_.read_file(file.path, reading_)
                                        : sources_.refuse(file.path, file.error, reading_));
    trees_.back().scanned = file.scanned;
  }

  void read(const Buffer& buffer) {
    trees_.push_back(sources_.read_borrowed(std::string(buffer.name), buffer.bytes, reading_));
  }

  LoadResult finish(const LoadOptions& options, const OnDecoded& on_decoded) {
    auto definitions = std::make_shared<const Definitions>(decode(trees_, report_));
    add_reading_problems();
    trees_.clear();
    if (on_decoded) on_decoded(*definitions, sources_);
    if (!options.assets.empty()) check_assets(*definitions, options.assets, sources_, report_);
    std::shared_ptr<const Library> library = link(std::move(definitions), report_);
    return {std::move(library), sources_.diagnostics(report_)};
  }

 private:
  /// A repeated key, say, is no concern of ours in a file of a newer version or of another tool.
  void add_reading_problems() {
    std::vector<bool> passed_over(trees_.size());
    for (const Problem& problem : report_.problems()) {
      const std::uint32_t file = problem.place.file;
      if (problem.code == Code::version || (problem.code == Code::foreign_file && !trees_[file].incomplete)) {
        passed_over[file] = true;
      }
    }
    for (const Problem& problem : reading_.problems()) {
      if (!passed_over[problem.place.file]) report_.add(problem.code, problem.place, {}) = problem;
    }
  }

  Sources sources_;
  std::vector<Tree> trees_;
  Report reading_;
  Report report_;
};

template <class ListFiles>
LoadResult load_each(ListFiles list_files, const LoadOptions& options, const OnDecoded& on_decoded) {
  try {
    Loading loading;
    for (const auto& file : list_files()) loading.read(file);
    return loading.finish(options, on_decoded);
  } catch (const std::exception& error) {
    return {nullptr, {diagnostic_of(error, "project")}};
  }
}

}  // namespace

LoadResult load_project(const Paths& paths, const LoadOptions& options, const OnDecoded& on_decoded) {
  return load_each([&] { return discover(paths.list()); }, options, on_decoded);
}

LoadResult load_project(std::span<const Buffer> buffers, const LoadOptions& options, const OnDecoded& on_decoded) {
  return load_each([&] { return buffers; }, options, on_decoded);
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
