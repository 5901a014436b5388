#include "loader/project/project_files.hpp"

#include <algorithm>
#include <filesystem>
#include <memory>
#include <system_error>
#include <unordered_map>
#include <utility>

#include "defs/scope.hpp"
#include "loader/project/file_content.hpp"
#include "loader/read/paths.hpp"
#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"
#include "loader/tables/open_table.hpp"

namespace kinecue::detail {
namespace {

bool is_table_name(std::string_view name) {
  const std::optional<Format> format = format_of(name);
  return format && traits_of(*format).is_table;
}

/// Designers on Windows write backslashes, and the project must load elsewhere too.
std::string pattern_of(const Mapping& mapping, std::string_view naming_file) {
  std::string written(mapping.file.text());
  std::ranges::replace(written, '\\', '/');
  return to_text(to_path(naming_file).parent_path() / to_path(written));
}

std::string buffer_identity(std::string_view name) { return to_text(to_path(name).lexically_normal()); }

class ProjectReader {
 public:
  ProjectReader(std::span<const Input> inputs, Sources& sources, std::deque<ProjectFile>& files)
      : inputs_(inputs), sources_(sources), files_(files) {}

  void read_all() {
    for (const Input& input : inputs_) {
      files_.push_back({.tree = sources_.add(input.file.path)});
      files_.back().tree.scanned = input.file.scanned;
    }
    for (std::size_t index = 0; index < inputs_.size(); ++index) {
      if (files_[index].is_mapped || is_table_name(inputs_[index].file.path)) continue;
      read_tree_file(index);
      read_mappings(index);
    }
    for (std::size_t index = 0; index < inputs_.size(); ++index) {
      ProjectFile& file = files_[index];
      if (file.is_mapped) {
        file.tree = {.file = file.tree.file};
      } else if (is_table_name(inputs_[index].file.path)) {
        read_table_file(index);
      }
    }
  }

  bool read_again(std::size_t index) {
    ProjectFile& file = files_[index];
    if (file.is_mapped || !file.mappings.empty()) return false;
    file = {.tree = sources_.clear(file.tree.file), .revision = file.revision + 1};
    file.tree.scanned = inputs_[index].file.scanned;
    is_table_name(inputs_[index].file.path) ? read_table_file(index) : read_tree_file(index);
    return find_mappings(file.tree) == nullptr;
  }

 private:
  bool fetch(const Input& input, Tree& tree, Report& reading) {
    if (!input.file.error.empty()) return sources_.refuse(tree, input.file.error, reading);
    return input.bytes ? sources_.borrow(tree, *input.bytes, reading) : sources_.fetch(tree, reading);
  }

  void read_tree_file(std::size_t index) {
    ProjectFile& file = files_[index];
    if (fetch(inputs_[index], file.tree, file.reading)) sources_.read(file.tree, file.reading);
  }

  void read_table_file(std::size_t index) {
    static const Mapping as_it_is;
    read_table(inputs_[index], as_it_is, {.file = files_[index].tree.file}, files_[index]);
  }

  void read_mappings(std::size_t index) {
    ProjectFile& file = files_[index];
    const Node* tables = find_mappings(file.tree);
    if (tables == nullptr) return;
    file.mappings = decode_mappings(file.opening->decoder, *tables);
    for (Mapping& mapping : file.mappings) {
      if (mapping.file.is_null()) continue;
      file.patterns.push_back(pattern_of(mapping, inputs_[index].file.path));
      follow(mapping, index);
    }
  }

  std::string identity(const Input& input) const {
    return inputs_.front().bytes ? buffer_identity(input.file.path) : identity_of(input.file.path);
  }

  /// Among buffers a name is relative to the naming buffer's, as among files; or else it is a buffer's whole name.
  std::vector<Input> find_inputs(const Mapping& mapping, const Input& naming) const {
    std::vector<Input> found;
    const std::string pattern = pattern_of(mapping, naming.file.path);
    if (!naming.bytes) {
      for (std::string& path : match_files(pattern)) found.push_back({{std::move(path)}, {}});
      return found;
    }
    for (const std::string& wanted : {buffer_identity(pattern), buffer_identity(mapping.file.text())}) {
      for (const Input& input : inputs_) {
        const std::string name = buffer_identity(input.file.path);
        const bool is_in_folder = to_path(name).parent_path() == to_path(wanted).parent_path();
        const bool fits = wanted.find('*') == wanted.npos ? name == wanted : is_in_folder && fits_pattern(name, wanted);
        if (fits) found.push_back(input);
      }
      if (!found.empty()) break;
    }
    return found;
  }

  void report_no_match(const Mapping& mapping, const Input& naming, Decoder& decoder) {
    const std::string pattern = pattern_of(mapping, naming.file.path);
    const std::string name = to_text(to_path(pattern).filename());
    std::string hint = "it is relative to the file that names it";
    // Each hint lists a folder.
    constexpr std::size_t most_hints = 20;
    const bool looks_around = !naming.bytes && ++files_missed_ <= most_hints;
    const std::string siblings = to_text(to_path(pattern).parent_path() / "*");
    for (const std::string& path : looks_around ? match_files(siblings) : std::vector<std::string>()) {
      const std::string other = to_text(to_path(path).filename());
      if (is_spelling_of(name, other) || is_near_miss(name, other)) hint = did_you_mean(other);
    }
    const char* what = naming.bytes ? "no buffer" : "no file";
    decoder.error(
        Code::unreadable, mapping.file,
        "cannot read " + quote(pattern) + ": " + what + (name.find('*') != name.npos ? " matches" : " has this name"),
        std::move(hint));
    decoder.note_lost_names();
  }

  void follow(Mapping& mapping, std::size_t naming) {
    if (listed_.empty()) {
      for (std::size_t index = 0; index < inputs_.size(); ++index) listed_.try_emplace(identity(inputs_[index]), index);
    }
    bool has_match = false;
    for (const Input& input : find_inputs(mapping, inputs_[naming])) {
      const auto listed = listed_.find(identity(input));
      ProjectFile* file = listed != listed_.end() ? &files_[listed->second] : nullptr;
      // A file of mappings is no table, though a `*` may match it.
      if (file != nullptr && !file->mappings.empty()) continue;
      has_match = true;
      if (file != nullptr) file->is_mapped = true;
      if (mapping.has_errors) continue;
      const std::string& name = file != nullptr ? inputs_[listed->second].file.path : input.file.path;
      read_table(input, mapping, sources_.add(name), files_[naming]);
    }
    if (!has_match) report_no_match(mapping, inputs_[naming], files_[naming].opening->decoder);
    mapping.has_errors = mapping.has_errors || !has_match;
  }

  void read_table(const Input& input, const Mapping& mapping, Tree tree, ProjectFile& owner) {
    Decoder& decoder = owner.opening->decoder;
    const std::optional<Format> format = mapping.format ? mapping.format : format_of(input.file.path);
    if (!format || *format == Format::pack) {
      decoder.error(Code::missing_key, mapping.file,
                    "the extension of " + quote(input.file.path) + " does not say what kind of table it is",
                    "add 'format', with csv, tsv, xlsx, json or yaml");
      return decoder.note_lost_names();
    }
    Table& table = owner.tables.emplace_back(Table{.mapping = &mapping, .tree = std::move(tree)});
    table.tree.format = *format;
    // The sheets of one workbook share its strings, and a damaged one is reported once.
    const auto opened = *format == Format::xlsx ? workbooks_.find(identity(input)) : workbooks_.end();
    if (opened != workbooks_.end()) table.workbook = opened->second;
    if (opened != workbooks_.end() ? table.workbook != nullptr : fetch(input, table.tree, owner.reading)) {
      open_table(table, sources_.at(table.tree.file), owner.reading, decoder);
    } else {
      decoder.note_lost_names();
    }
    if (*format == Format::xlsx && (table.workbook || table.tree.incomplete))
      workbooks_[identity(input)] = table.workbook;
    if (table.names_cells()) sources_.at(table.tree.file).table = &table;
  }

  std::span<const Input> inputs_;
  Sources& sources_;
  std::deque<ProjectFile>& files_;
  /// The index of each input, by its identity. It is filled for the first mapping.
  std::unordered_map<std::string, std::size_t> listed_;
  std::unordered_map<std::string, std::shared_ptr<Workbook>> workbooks_;
  std::size_t files_missed_ = 0;
};

bool may_have_mappings(std::string_view bytes) {
  const bool is_utf16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
  return is_utf16 || lower_case(bytes).find("tables") != std::string::npos;
}

}  // namespace

std::deque<ProjectFile> read_project_files(std::span<const Input> inputs, Sources& sources) {
  std::deque<ProjectFile> files;
  ProjectReader(inputs, sources, files).read_all();
  return files;
}

bool read_again(std::span<const Input> inputs, std::size_t index, Sources& sources, std::deque<ProjectFile>& files) {
  return ProjectReader(inputs, sources, files).read_again(index);
}

std::vector<std::string> mapped_patterns(std::span<const FoundFile> files) {
  std::vector<std::string> patterns;
  for (const FoundFile& file : files) {
    // Reading a pipe would leave nothing for the load.
    std::error_code gone;
    if (is_table_name(file.path) || format_of(file.path) == Format::pack ||
        !std::filesystem::is_regular_file(to_path(file.path), gone)) {
      continue;
    }
    Sources sources;
    Report unheard;
    Tree tree = sources.add(file.path);
    tree.scanned = file.scanned;
    if (!sources.fetch(tree, unheard) || !may_have_mappings(sources[tree.file].bytes)) continue;
    sources.read(tree, unheard);
    const Node* tables = find_mappings(tree);
    Decoder decoder(unheard, *tree.arena);
    for (const Mapping& mapping : tables != nullptr ? decode_mappings(decoder, *tables) : std::vector<Mapping>()) {
      if (!mapping.file.is_null()) patterns.push_back(pattern_of(mapping, file.path));
    }
  }
  return patterns;
}

}  // namespace kinecue::detail
