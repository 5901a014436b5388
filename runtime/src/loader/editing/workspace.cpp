#include "kinecue/workspace.hpp"

#include <algorithm>
#include <exception>
#include <filesystem>
#include <map>
#include <system_error>
#include <unordered_map>

#include "library/link.hpp"
#include "loader/editing/known_names.hpp"
#include "loader/inspect/index.hpp"
#include "loader/loading.hpp"
#include "loader/project/file_content.hpp"
#include "loader/read/paths.hpp"
#include "loader/read/stamp.hpp"

namespace kinecue::detail {
namespace {

/// It stands before unsaved text, and overrules the `encoding` of a mapping.
constexpr std::string_view mark_of_utf8 = "\xef\xbb\xbf";

/// As `identity_of`, but also of a file that is not there yet.
std::string real_path_of(const std::string& path) {
  std::error_code error;
  const std::filesystem::path real =
      std::filesystem::weakly_canonical(std::filesystem::absolute(to_path(path), error), error);
  return error ? path : to_text(real);
}

}  // namespace

class OpenProject {
 public:
  OpenProject(Paths paths, LoadOptions options) : paths_(std::move(paths)), options_(std::move(options)) {}

  bool update(std::span<const Buffer> unsaved) {
    typed_.clear();
    try {
      for (const Buffer& buffer : unsaved) typed_[real_path_of(std::string(buffer.name))] = buffer.bytes;
      std::vector<Input> inputs = find_inputs();
      const Change change = loading_ && listing_of(inputs) == listing_ ? read_changed_files() : Change::all;
      if (change == Change::none) return false;
      index_.reset();
      if (change == Change::all) read_all(std::move(inputs));
      loaded_ = loading_->link(options_);
      note_names();
    } catch (const std::exception& error) {
      index_.reset();
      loading_.reset();
      loaded_ = {nullptr, {diagnostic_of(error, "project")}};
    }
    return true;
  }

  const LoadResult& loaded() const { return loaded_; }
  const std::shared_ptr<const KnownNames>& names() const { return names_; }

  const inspect::Index& index() {
    if (!index_) {
      index_ = loading_ ? index_of(*loading_) : inspect::Index();
      index_->loaded = loaded_;
    }
    return *index_;
  }

  std::string_view name_of(const std::string& path) const {
    const auto found = names_by_path_.find(real_path_of(path));
    return found != names_by_path_.end() ? found->second : std::string_view();
  }

  std::string_view text_of(std::string_view name) const {
    const auto found = read_.find(name);
    return loading_ && found != read_.end() ? loading_->sources()[found->second.source].text : std::string_view();
  }

  std::vector<std::string_view> scripts() const {
    std::vector<std::string_view> names;
    if (!loading_) return names;
    for (const ProjectFile& file : loading_->files()) {
      if (classify(file.tree) == Content::script) names.emplace_back(loading_->sources()[file.tree.file].name);
    }
    return names;
  }

 private:
  enum class Change : std::uint8_t { none, some, all };

  /// A file as it was last read.
  struct Read {
    std::string real_path;
    /// Either of these two.
    std::string stamp;
    std::optional<Unsaved> unsaved;
    std::uint32_t source = 0;
  };

  std::vector<Input> find_inputs() const {
    std::vector<FoundFile> found = discover(paths_.list());
    for (const auto& [path, text] : typed_) {
      std::error_code missing;
      if (std::filesystem::exists(to_path(path), missing)) continue;
      std::string name = name_once_saved(path, paths_.list());
      const auto place = std::ranges::lower_bound(found, name, {}, &FoundFile::path);
      if (name.empty() || (place != found.end() && place->path == name)) continue;
      found.insert(place, {std::move(name), true, {}});
    }
    std::vector<Input> inputs;
    inputs.reserve(found.size());
    for (FoundFile& file : found) inputs.push_back({std::move(file), {}});
    return inputs;
  }

  /// Text that changes when the project gains or loses a file.
  std::string listing_of(std::span<const Input> inputs) const {
    std::string listing;
    for (const Input& input : inputs) listing += input.file.path + '\n' + input.file.error + '\n';
    for (const ProjectFile& file : loading_->files()) {
      for (const std::string& pattern : file.patterns) {
        for (const std::string& path : match_files(pattern)) listing += path + '\n';
      }
    }
    return listing;
  }

  bool has_changed(const std::string& name, const Read& read) const {
    const auto typed = typed_.find(read.real_path);
    if (typed == typed_.end()) return read.unsaved || stamp_of(name) != read.stamp;
    return !read.unsaved || std::string_view(read.unsaved->bytes).substr(mark_of_utf8.size()) != typed->second;
  }

  /// Notes how the file stands, just before it is read. A file that two mappings name is read twice, from one text.
  Unsaved* find_unsaved(const std::string& name) {
    const auto [found, is_new] = read_.try_emplace(name);
    Read& read = found->second;
    if (is_new) read.real_path = real_path_of(name);
    if (const auto typed = typed_.find(read.real_path); typed == typed_.end()) {
      read.unsaved.reset();
      read.stamp = stamp_of(name);
    } else if (has_changed(name, read)) {
      if (!read.unsaved) read.unsaved.emplace();
      read.unsaved->bytes.assign(mark_of_utf8).append(typed->second);
    }
    return read.unsaved ? &*read.unsaved : nullptr;
  }

  Change read_changed_files() {
    Change change = Change::none;
    for (const auto& [name, read] : read_) {
      if (!has_changed(name, read)) continue;
      if (read.source >= loading_->files().size() || !loading_->read_again(read.source)) return Change::all;
      change = Change::some;
    }
    return change;
  }

  void read_all(std::vector<Input> inputs) {
    loading_.reset();
    names_by_path_.clear();
    loading_.emplace(inputs, paths_.list(), [this](const std::string& name) { return find_unsaved(name); });
    listing_ = listing_of(inputs);
    std::map<std::string, Read, std::less<>> kept;
    const Sources& sources = loading_->sources();
    for (std::uint32_t source = 0; source < sources.size(); ++source) {
      const std::string& name = sources[source].name;
      if (!kept.contains(name)) {
        // One that could not be read is watched too.
        if (!read_.contains(name) || sources[source].bytes.empty()) find_unsaved(name);
        kept.insert(read_.extract(name));
      }
      const auto& [lasting_name, read] = *kept.find(name);
      names_by_path_.try_emplace(read.real_path, lasting_name);
      // A mapped file has its text in the source that its mapping added, which comes later.
      kept[name].source = source;
    }
    read_ = std::move(kept);
  }

  void note_names() {
    auto names = std::make_shared<KnownNames>();
    names->latest = loading_->library();
    const bool is_whole = !definitions_of(*names->latest).incomplete;
    names->last_whole = is_whole ? names->latest : names_->last_whole;
    names->last_clean = loaded_ ? names->latest : names_->last_clean;
    for (const auto& [name, read] : read_) {
      if (loading_->sources()[read.source].table != nullptr) names->mapped_files.push_back(name);
    }
    names_ = std::move(names);
  }

  Paths paths_;
  LoadOptions options_;
  /// By real path. It borrows the caller's text, so it is good only during `update`.
  std::unordered_map<std::string, std::string_view> typed_;
  std::map<std::string, Read, std::less<>> read_;
  std::unordered_map<std::string, std::string_view> names_by_path_;
  std::string listing_;
  std::optional<Loading> loading_;
  LoadResult loaded_;
  std::optional<inspect::Index> index_;
  std::shared_ptr<const KnownNames> names_ = std::make_shared<KnownNames>();
};

}  // namespace kinecue::detail

namespace kinecue::inspect {

Workspace::Workspace(Paths paths, LoadOptions options)
    : project_(std::make_unique<detail::OpenProject>(std::move(paths), std::move(options))) {}
Workspace::Workspace(Workspace&& other) noexcept = default;
Workspace& Workspace::operator=(Workspace&& other) noexcept = default;
Workspace::~Workspace() = default;

bool Workspace::update(std::span<const Buffer> unsaved) { return project_->update(unsaved); }
const LoadResult& Workspace::loaded() const { return project_->loaded(); }
const Index& Workspace::index() { return project_->index(); }
std::string_view Workspace::name_of(const std::string& path) const { return project_->name_of(path); }
std::string_view Workspace::text_of(std::string_view name) const { return project_->text_of(name); }
std::vector<std::string_view> Workspace::scripts() const { return project_->scripts(); }
Completer Workspace::completer() const { return Completer(project_->names()); }

}  // namespace kinecue::inspect
