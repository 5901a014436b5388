#include "loader/read/read_tree.hpp"

#include <cstddef>
#include <optional>

#include "loader/read/encoding.hpp"
#include "loader/read/formats.hpp"
#include "loader/read/syntax_faults.hpp"
#include "loader/read/text.hpp"
#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {

bool prepare_text(std::string_view encoding, std::string_view& text, std::string& storage, TreeBuilder& builder) {
  if (!normalise_text(encoding.empty() ? "utf-8" : encoding, text, storage, builder)) return false;
  std::optional<Fault> conflict = find_merge_conflict(text);
  if (conflict) fail(builder, *conflict);
  return !conflict;
}

Format guess_format(std::string_view text) {
  return is_one_of(char_at(text, skip_json_space(text, 0)), "{[") ? Format::json : Format::yaml;
}

void read_text_tree(std::string_view text, Tree& tree, Report& report) {
  TreeBuilder builder(tree, report);
  const std::size_t problems_before = report.problems().size();
  traits_of(tree.format).read(text, builder);
  if (tree.root.is_null() && report.problems().size() == problems_before) {
    builder.note(Code::empty_file, 0, "this file is empty", "fill it or delete it");
  }
}

std::string_view read_tree(std::string_view name, std::string_view bytes, std::string& storage, Tree& tree,
                           Report& report, YamlPieces* pieces) {
  TreeBuilder builder(tree, report);
  const std::optional<Format> named = format_of(name);
  if (named == Format::pack) {
    tree.format = Format::pack;
    traits_of(Format::pack).read(bytes, builder);
    return {};
  }
  std::string_view text = bytes;
  if (!prepare_text({}, text, storage, builder)) return text;
  tree.format = named && !traits_of(*named).is_table ? *named : guess_format(text);
  const bool is_read = pieces != nullptr && tree.format == Format::yaml && pieces->read(text, tree, report);
  if (!is_read) read_text_tree(text, tree, report);
  return text;
}

}  // namespace kinecue::detail
