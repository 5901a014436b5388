#include "loader/decode/decode.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <deque>
#include <string>
#include <utility>

#include "loader/decode/decode_effects.hpp"
#include "loader/decode/decode_fields.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/spelling.hpp"

namespace kinecue::detail {
namespace {

/// What a file holds. A `foreign` file is one that is not for Kinecue at all.
enum class Content : std::uint8_t { sections, table, schema, script, foreign };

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

Content classify(const Tree& tree) {
  const Node& root = tree.root;
  if (traits_of(tree.format).is_table) return Content::table;
  if (root.is_list()) {
    const bool has_row = std::ranges::any_of(root.items(), is_effect_row);
    const bool all_maps = std::ranges::all_of(root.items(), &Node::is_map);
    return has_row || (all_maps && !tree.scanned) ? Content::table : Content::foreign;
  }
  const Node* schema = root.find("$schema");
  if (schema != nullptr && schema->text().find("json-schema.org") != std::string_view::npos) return Content::schema;
  const Node* script = root.find("script");
  if (script != nullptr && !is_effect_row(*script)) return Content::script;

  const std::span<const Member> members = root.members();
  if (std::ranges::any_of(members, is_section)) return Content::sections;
  const auto holds_row = [](const Member& member) {
    return is_effect_row(member.value) && !is_ignored_key(member.key.text());
  };
  if (std::ranges::any_of(members, holds_row)) return Content::table;
  if (std::ranges::any_of(members, is_nearly_a_section) || has_only_a_version(members)) return Content::sections;
  return root.is_map() && !tree.scanned ? Content::sections : Content::foreign;
}

/// A file that was named itself was meant to be data, so it gets an error. One that a scan found is passed over.
void refuse_if_named(Decoder& decoder, std::string message, std::string hint = "leave it out of the paths") {
  if (decoder.tree().scanned) return;
  decoder.error(Code::wrong_type, decoder.tree().root, std::move(message), std::move(hint));
}

void report_foreign_file(Decoder& decoder) {
  const std::vector<std::string_view>& keys = field_list<ProjectFields>().names;
  const std::string sections = "Kinecue data has " + alternatives(std::span(keys).subspan(1));
  refuse_if_named(decoder, "this file is neither a map of sections nor an effect table", sections);
  if (!decoder.tree().scanned) return;
  decoder.warn(Code::foreign_file, decoder.tree().root,
               "this file has no section and no effect table, so it is passed over",
               sections + ", or rows with a file_path");
}

/// False if the file is in a newer version of the format, whose other keys cannot be checked.
bool check_version(Decoder& decoder) {
  for (const Member& member : decoder.tree().root.members()) {
    if (!is_version_key(member) || member.value.is_null() || is_effect_row(member.value)) continue;
    const double version = read_number(member.value.text()).value_or(0);
    if (std::isfinite(version) && version > data_version) {
      decoder.error(Code::version, member.value,
                    "this file is in version " + number_text(version) +
                        " of the format, and this Kinecue reads up to " + "version " + std::to_string(data_version),
                    "use a newer Kinecue");
      decoder.note_lost_names();
      return false;
    }
    const Decoder::Subject subject(decoder, "version");
    decoder.integer(member.value, {1, data_version});
  }
  return true;
}

/// Reads every section but `effects`, and returns that one, or null.
const Node* read_sections(Decoder& decoder, Definitions& definitions) {
  const Node* effects = nullptr;
  Record record(decoder, decoder.tree().root, field_list<ProjectFields>());
  record.match_keys([](const Member& member) { return is_ignored_key(member.key.text()); });
  record.visit<ProjectFields>(definitions, [&]<class Type>(const Node& value, auto& member, const Type& rule) {
    if constexpr (std::is_same_v<Type, type::EffectRows>) {
      effects = &value;
    } else if constexpr (std::is_same_v<Type, HostFields>) {
      if (!read_record<HostFields>(decoder, value, member, "a map such as {actions: [shoot]}"))
        decoder.note_lost_names();
    } else if constexpr (!std::is_same_v<Type, type::Version>) {
      return read(decoder, value, member, rule);
    }
    return true;
  });
  return effects;
}

/// Returns the file's effect table, if it has one.
const Node* read_file(Decoder& decoder, Definitions& definitions) {
  switch (classify(decoder.tree())) {
    case Content::sections:
      return check_version(decoder) ? read_sections(decoder, definitions) : nullptr;
    case Content::table:
      return check_version(decoder) ? &decoder.tree().root : nullptr;
    case Content::schema:
      refuse_if_named(decoder, "this file is a JSON Schema, not Kinecue data");
      break;
    case Content::script:
      refuse_if_named(decoder, "this file is a script for 'kinecue run', not Kinecue data");
      break;
    case Content::foreign:
      report_foreign_file(decoder);
      break;
  }
  return nullptr;
}

}  // namespace

Definitions decode(std::span<const Tree> trees, Report& report) {
  Definitions definitions;
  struct File {
    Decoder decoder;
    const Node* table = nullptr;
  };
  std::deque<File> files;
  std::size_t rows = 0;
  for (const Tree& tree : trees) {
    definitions.incomplete |= tree.incomplete;
    if (tree.root.is_null()) continue;
    File& file = files.emplace_back(File{Decoder(tree, report, definitions.texts.get())});
    file.table = read_file(file.decoder, definitions);
    if (file.table != nullptr) rows += file.table->items().size() + file.table->members().size();
    definitions.incomplete |= file.decoder.lost_names();
  }

  // Rows come last, since any file may declare their columns.
  definitions.effects.reserve(rows);
  EffectDecoder effects(definitions);
  for (File& file : files) {
    if (file.table != nullptr) effects.read_table(file.decoder, *file.table);
    file.decoder.finish();
  }
  for (const File& file : files) definitions.incomplete |= file.decoder.lost_names();
  return definitions;
}

}  // namespace kinecue::detail
