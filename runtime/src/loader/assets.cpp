#include "loader/assets.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

#include "defs/scope.hpp"
#include "loader/read/discovery.hpp"
#include "loader/read/paths.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

/// As it would be listed: with `/` between folders, and nothing before the first.
std::string relative_form(std::string_view written) {
  constexpr std::string_view godot_root = "res://";
  if (written.starts_with(godot_root)) written.remove_prefix(godot_root.size());
  std::string path(written);
  std::ranges::replace(path, '\\', '/');
  std::size_t start = 0;
  while (text_from(path, start).starts_with("./")) start += 2;
  return path.substr(skip(path, start, "/"));
}

class Assets {
 public:
  Assets(const std::vector<FoundFile>& files, std::size_t prefix) {
    Report collisions;
    for (const FoundFile& file : files) {
      if (!file.error.empty()) continue;
      // It goes by its whole name, and by its name up to each dot.
      for (std::string_view name = text_from(file.path, prefix); names_.find(name) == none;) {
        names_.define({name, {}}, 0, collisions);
        by_lower_case_.emplace(lower_case(name), name);
        const std::size_t dot = name.find_last_of("./");
        if (char_at(name, dot) != '.') break;
        name = name.substr(0, dot);
      }
    }
  }

  void check(std::string_view written, Place place, Report& report) const {
    const std::string path = relative_form(written);
    if (written.empty() || names_.find(path) != none) return;
    const auto twin = by_lower_case_.find(lower_case(path));
    report.add(Code::missing_asset, place, "there is no asset " + quote(written),
               twin == by_lower_case_.end() ? did_you_mean(names_.nearest(path))
                                            : "letter case counts: " + did_you_mean(twin->second));
  }

  void check(const CellValue& value, Place place, Report& report) const {
    for_each_item(value, place, [&](const CellValue& item, Place at) {
      if (const auto* text = std::get_if<std::string_view>(&item)) check(*text, at, report);
    });
  }

 private:
  Scope names_{"asset"};
  std::unordered_map<std::string, std::string_view> by_lower_case_;
};

}  // namespace

void check_assets(const Definitions& definitions, const std::string& folder, Sources& sources, Report& report) {
  std::vector<FoundFile> files = list_folder(folder);
  const std::string root = to_text(to_path(folder));
  if (files.size() == 1 && files.front().path == root) {
    Tree tree = sources.add(folder);
    sources.refuse(tree, files.front().error, report);
    return;
  }
  std::ranges::sort(files, {}, &FoundFile::path);
  const Assets assets(files, root.size() + (root.ends_with('/') ? 0 : 1));

  std::unordered_set<std::string_view> path_columns;
  for (const ColumnDef& column : definitions.columns) {
    if (column.type != ColumnType::path) continue;
    path_columns.insert(column.name.text);
    assets.check(column.default_value, column.default_place, report);
  }
  for (const EffectDef& row : definitions.effects) {
    assets.check(row.file_path.text, row.file_path.place, report);
    for (const CellDef& cell : row.cells) {
      if (path_columns.contains(cell.column)) assets.check(cell.value, cell.place, report);
    }
  }
}

}  // namespace kinecue::detail
