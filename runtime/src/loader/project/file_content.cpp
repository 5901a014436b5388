#include "loader/project/file_content.hpp"

#include <algorithm>
#include <cmath>

#include "defs/project_fields.hpp"
#include "loader/decode/decode_effects.hpp"
#include "loader/decode/field_lists.hpp"
#include "loader/decode/script_fields.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/spelling.hpp"
#include "loader/tables/mapping.hpp"

namespace kinecue::detail {
namespace {

bool is_version_key(const Member& member) { return is_spelling_of(member.key.text(), "version"); }

/// `version` does not count, since many other tools' files have one too.
bool is_section(const Member& member) {
  return field_list<ProjectFields>().find(member.key.text()) && !is_version_key(member);
}

bool is_nearly_a_section(const Member& member) {
  const std::vector<std::string_view>& names = field_list<ProjectFields>().names;
  const std::optional<std::size_t> nearest = nearest_word(member.key.text(), names);
  return nearest && names[*nearest] != "version" && !is_ignored_key(member.key.text());
}

bool has_only_a_version(std::span<const Member> members) {
  const auto is_version_or_ignored = [](const Member& member) {
    return is_ignored_key(member.key.text()) || (is_version_key(member) && member.value.is_number());
  };
  return std::ranges::any_of(members, is_version_key) && std::ranges::all_of(members, is_version_or_ignored);
}

/// Other tools' files have `tables` and `patch` too, and an effect may have either as its id. So these two, and their
/// near misses, count only by what stands under them.
bool is_tables_or_patch(const Member& member) {
  const auto is_like = [&](std::string_view name) {
    return is_spelling_of(member.key.text(), name) || is_misspelling_of(member.key.text(), name);
  };
  const auto names_a_file = [](const Node& entry) {
    return find_field(entry, "file") != nullptr &&
           (entry.members().size() == 1 || find_field(entry, "columns") != nullptr ||
            std::ranges::all_of(entry.members(),
                                [](const Member& key) { return mapping_fields().find(key.key.text()).has_value(); }));
  };
  if (is_effect_row(member.value)) return false;
  if (is_like("tables")) return std::ranges::any_of(member.value.items(), names_a_file) || names_a_file(member.value);
  return is_like("patch") && std::ranges::any_of(member.value.members(), [](const Member& kind) {
           return is_section(kind) || is_nearly_a_section(kind);
         });
}

/// Whether it has only keys of a script's line. Other tools' files have `play` too, and a font's have `advance`.
bool is_line(const Node& node) {
  static const FieldList fields = script::line_fields(false);
  const auto is_field = [](const Member& member) { return fields.find(member.key.text()).has_value(); };
  return !node.members().empty() && std::ranges::all_of(node.members(), is_field);
}

bool has_lines_of_a_script(const Node& node) {
  const auto is_surely_a_line = [](const Node& item) {
    return is_line(item) && std::ranges::any_of(item.members(), [](const Member& member) {
             return member.key.text() == "advance" || member.key.text().starts_with("expect");
           });
  };
  const auto is_meant_as_script = [](const Member& member) {
    return (is_spelling_of(member.key.text(), "script") || is_misspelling_of(member.key.text(), "script")) &&
           std::ranges::any_of(member.value.items(), is_line);
  };
  return std::ranges::any_of(node.items(), is_surely_a_line) ||
         std::ranges::any_of(node.members(), is_meant_as_script) ||
         std::ranges::any_of(node.items(), has_lines_of_a_script) ||
         std::ranges::any_of(node.members(), has_lines_of_a_script, &Member::value);
}

/// A test whose lines are under a wrong key must fail, and not be passed over as another tool's file.
Content script_or_foreign(const Node& root) { return has_lines_of_a_script(root) ? Content::script : Content::foreign; }

}  // namespace

Content classify(const Tree& tree) {
  const Node& root = tree.root;
  if (root.is_list()) {
    const bool has_row = std::ranges::any_of(root.items(), is_effect_row);
    const bool all_maps = std::ranges::all_of(root.items(), &Node::is_map);
    return has_row || (all_maps && !tree.scanned) ? Content::table : script_or_foreign(root);
  }
  const Node* schema = root.find("$schema");
  if (schema != nullptr && schema->text().find("json-schema.org") != std::string_view::npos) return Content::schema;
  const Node* script = root.find("script");
  if (script != nullptr && !is_effect_row(*script)) return Content::script;

  const std::span<const Member> members = root.members();
  if (std::ranges::any_of(members, is_section) || std::ranges::any_of(members, is_tables_or_patch))
    return Content::sections;
  const auto holds_row = [](const Member& member) {
    return is_effect_row(member.value) && !is_ignored_key(member.key.text());
  };
  if (std::ranges::any_of(members, holds_row)) return Content::table;
  if (std::ranges::any_of(members, is_nearly_a_section) || has_only_a_version(members)) return Content::sections;
  return root.is_map() && !tree.scanned ? Content::sections : script_or_foreign(root);
}

const FieldList& section_fields() {
  static const FieldList list = [] {
    std::vector<Field> fields = field_list<ProjectFields>().fields;
    fields.push_back({"tables", "Mappings, which read a studio's own tables as they are."});
    fields.push_back({"patch", "Changes to what other files define."});
    return field_list_of(ProjectFields::noun, std::move(fields));
  }();
  return list;
}

const FieldList& patch_fields() {
  static const FieldList list = field_list_of("patch", {{"tweens", "Changes to tweens, by name."},
                                                        {"eases", "Changes to eases, by name."},
                                                        {"effects", "Changes to effect rows, by id or name."},
                                                        {"effect_groups", "Changes to effect groups, by name."},
                                                        {"machines", "Changes to machines, by name."}});
  return list;
}

const Member* find_version(const Tree& tree) {
  const std::span<const Member> members = tree.root.members();
  const auto version = std::ranges::find_if(members, [](const Member& member) {
    return is_version_key(member) && !member.value.is_null() && !is_effect_row(member.value);
  });
  return version != members.end() ? &*version : nullptr;
}

bool is_of_newer_version(const Tree& tree) {
  const Member* version = find_version(tree);
  const double number = version != nullptr ? read_number(version->value.text()).value_or(0) : 0;
  return std::isfinite(number) && number > data_version;
}

const Node* find_mappings(const Tree& tree) {
  const Member* tables = find_field(tree.root, "tables");
  if (tables == nullptr || tables->value.is_null()) return nullptr;
  return classify(tree) == Content::sections && !is_of_newer_version(tree) ? &tables->value : nullptr;
}

}  // namespace kinecue::detail
