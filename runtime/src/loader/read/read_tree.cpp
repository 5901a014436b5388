#include "loader/read/read_tree.hpp"

#include <cstddef>
#include <optional>
#include <utility>

#include "loader/read/encoding.hpp"
#include "loader/read/formats.hpp"
#include "loader/read/syntax_faults.hpp"
#include "loader/read/text.hpp"
#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {
namespace {

Format guess_format(std::string_view text) {
  return is_one_of(char_at(text, skip_json_space(text, 0)), "{[") ? Format::json : Format::yaml;
}

}  // namespace

std::string_view read_tree(std::string_view name, std::string_view bytes, std::string& storage, Tree& tree,
                           Report& report) {
  TreeBuilder builder(tree, report);
  const std::optional<Format> named = format_of(name);
  if (named && !traits_of(*named).is_text) {
    tree.format = *named;
    traits_of(*named).read(bytes, builder);
    return {};
  }

  std::string_view text = bytes;
  if (!normalise_text(text, storage, builder)) return text;
  tree.format = named ? *named : guess_format(text);
  if (std::optional<Fault> conflict = find_merge_conflict(text)) {
    fail(builder, std::move(*conflict));
    return text;
  }
  const std::size_t problems_before = report.problems().size();
  traits_of(tree.format).read(text, builder);
  if (tree.root.is_null() && report.problems().size() == problems_before) {
    builder.note(Code::empty_file, 0, "this file is empty", "fill it or delete it");
  }
  return text;
}

}  // namespace kinecue::detail
