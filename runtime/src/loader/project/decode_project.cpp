#include "loader/project/decode_project.hpp"

#include <array>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "loader/decode/decode_effects.hpp"
#include "loader/decode/decode_fields.hpp"
#include "loader/patch/drafts.hpp"
#include "loader/project/file_content.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/spelling.hpp"
#include "loader/tables/table_rows.hpp"

namespace kinecue::detail {
namespace {

/// A file that was named itself was meant to be data, so it gets an error. One that a scan found is passed over.
void refuse_if_named(Decoder& decoder, const Tree& tree, std::string message,
                     std::string hint = "leave it out of the paths") {
  if (!tree.scanned) decoder.error(Code::wrong_type, tree.root, std::move(message), std::move(hint));
}

void report_foreign_file(Decoder& decoder, const Tree& tree) {
  const std::string sections = "Kinecue data has " + alternatives(std::span(section_fields().names).subspan(1));
  const std::string mapping = "; for a table with names of its own, 'kinecue map' drafts a mapping";
  refuse_if_named(decoder, tree, "this file is neither a map of sections nor an effect table", sections + mapping);
  if (!tree.scanned) return;
  decoder.warn(Code::foreign_file, tree.root, "this file has no section and no effect table, so it is passed over",
               sections + ", or rows with a file_path" + mapping);
}

/// False if the file is in a newer version of the format, whose other keys cannot be checked.
bool check_version(Decoder& decoder, const Tree& tree) {
  const Member* version = find_version(tree);
  if (version == nullptr) return true;
  if (!is_of_newer_version(tree)) {
    const Decoder::Subject subject(decoder, "version");
    decoder.integer(version->value, {1, data_version});
    return true;
  }
  decoder.error(Code::version, version->value,
                "this file is in version " + number_text(read_number(version->value.text()).value_or(0)) +
                    " of the format, and this Kinecue reads up to version " + std::to_string(data_version),
                "use a newer Kinecue");
  decoder.note_lost_names();
  return false;
}

/// What no patch can change is decoded at once. The rest is collected as drafts, and decoded when all files are read.
class ProjectDecoder {
 public:
  ProjectDecoder(Decoder& decoder, Definitions& definitions) : decoder_(decoder), definitions_(definitions) {}

  void decode(std::deque<ProjectFile>& files, KeptRows* kept) {
    std::vector<LaterSections> later;
    for (const ProjectFile& file : files) {
      decoder_.absorb(file.opening->decoder);
      if (file.tree.incomplete) decoder_.note_lost_names();
      later.push_back(file.tree.root.is_null() ? LaterSections() : read_file(file.tree));
    }
    // Rows come after the columns, which any file may declare.
    const bool lost_names = decoder_.lost_names();
    const ColumnShapes shapes(definitions_.columns);
    std::vector<RowSections> sections;
    for (std::size_t index = 0; index < files.size(); ++index) {
      for (Table& table : files[index].tables) {
        if (!table.mapping->machine.is_null()) read_transitions(table, shapes);
      }
      for (const Mapping& mapping : files[index].mappings) note_if_unread(mapping);
      sections.push_back({later[index].effects, later[index].patch ? read_patch(*later[index].patch) : nullptr});
    }
    take_rows({files, sections, definitions_.columns, lost_names, kept != nullptr}, kept);
    decode_named_drafts();
    definitions_.incomplete = decoder_.lost_names() || context_.has_failed;
  }

 private:
  struct LaterSections {
    const Node* effects = nullptr;
    const Node* patch = nullptr;
  };

  void take_rows(const RowInputs& inputs, KeptRows* kept) {
    std::unique_ptr<DecodedRows>& decoded = kept != nullptr ? (*kept)[inputs.lost_names ? 1 : 0] : own_rows_;
    if (!decoded || decoded->origin != origin_of(inputs)) decoded = decode_rows(inputs);
    definitions_.effects = kept != nullptr ? std::vector(decoded->rows) : std::move(decoded->rows);
    definitions_.row_texts = decoded->part.texts;
    decoder_.absorb(decoded->part.decoder);
    context_.values_copied = decoded->values_copied;
    context_.has_failed = decoded->has_failed;
  }

  Drafts* drafts_of(std::string_view section) {
    if (section == "tweens") return &tweens_;
    if (section == "eases") return &eases_;
    if (section == "effect_groups") return &groups_;
    return section == "machines" ? &machines_ : nullptr;
  }

  LaterSections read_file(const Tree& tree) {
    switch (classify(tree)) {
      case Content::sections:
        return check_version(decoder_, tree) ? read_sections(tree.root) : LaterSections();
      case Content::table:
        return {check_version(decoder_, tree) ? &tree.root : nullptr};
      case Content::schema:
        refuse_if_named(decoder_, tree, "this file is a JSON Schema, not Kinecue data");
        break;
      case Content::script:
        refuse_if_named(decoder_, tree, "this file is a script for 'kinecue run', not Kinecue data");
        break;
      case Content::foreign:
        report_foreign_file(decoder_, tree);
        break;
    }
    return {};
  }

  LaterSections read_sections(const Node& root) {
    Record record(decoder_, root, section_fields());
    record.match_keys([](const Member& member) { return is_ignored_key(member.key.text()); });
    LaterSections later;
    record.visit<ProjectFields>(definitions_, [&]<class Type>(const Node& value, auto& member, const Type& rule) {
      if constexpr (std::is_same_v<Type, type::EffectRows>) {
        later.effects = &value;
      } else if constexpr (std::is_same_v<Type, HostFields>) {
        if (!read_record<HostFields>(decoder_, value, member, "a map such as {actions: [shoot]}")) {
          decoder_.note_lost_names();
        }
      } else if constexpr (!std::is_same_v<Type, type::Version>) {
        Drafts* drafts = drafts_of(decoder_.subject_key());
        if (drafts == nullptr || !value.is_map()) return read(decoder_, value, member, rule);
        for (const Member& definition : value.members()) drafts->add(Draft{definition.key, definition.value});
      }
      return true;
    });
    if (const Member* patch = record.find("patch")) later.patch = &patch->value;
    return later;
  }

  void read_transitions(Table& table, const ColumnShapes& shapes) {
    const Mapping& mapping = *table.mapping;
    const std::size_t errors = decoder_.errors();
    const TableRows read = table.header != nullptr ? read_table_rows(table, shapes, decoder_, arena_) : TableRows();
    if (table.is_unread || decoder_.errors() != errors) machines_.note_lost_rows(mapping.machine.text());
    if (!mapping.is_patch) return machines_.add_transitions(mapping.machine, read.rows);
    const Node rows(copy_into<Node>(arena_, read.rows), mapping.machine.place());
    const std::array members = {Member{mapping.machine.with_text("transitions"), rows}};
    machines_.add_patch(mapping.machine, Node(copy_into<Member>(arena_, members), rows.place()));
  }

  void note_if_unread(const Mapping& mapping) {
    if (!mapping.has_errors || mapping.machine.is_null()) return;
    machines_.note_lost_rows(mapping.machine.text());
    machines_.add_transitions(mapping.machine, {});
  }

  /// Returns its changes to effect rows, or null.
  const Node* read_patch(const Node& patch) {
    const Decoder::Subject subject(decoder_, "patch");
    if (!patch.is_map()) {
      decoder_.wrong_type(patch, "a map such as {effects: {spark: {duration: 1}}}");
      return nullptr;
    }
    Record record(decoder_, patch, patch_fields());
    record.match_keys();
    const Node* of_rows = nullptr;
    for (const std::string_view section : patch_fields().names) {
      const Member* changes = record.find(section);
      if (changes == nullptr) continue;
      const Decoder::Subject inner(decoder_, section);
      if (section == "effects" && !changes->value.is_scalar()) {
        of_rows = &changes->value;
      } else if (!changes->value.is_map()) {
        decoder_.wrong_type(changes->value, "a map of name to changes");
      } else {
        for (const Member& change : changes->value.members()) drafts_of(section)->add_patch(change.key, change.value);
      }
    }
    return of_rows;
  }

  void decode_named_drafts() {
    const auto decode_section = [&]<class Type>(const Field& field, auto& member, const Type& rule) {
      if constexpr (requires { rule.example; }) {
        Drafts* drafts = drafts_of(field.name);
        if (drafts == nullptr) return;
        std::vector<Member> members;
        for (const Draft& draft : drafts->resolve(drafts == &tweens_ || drafts == &machines_)) {
          members.push_back({draft.key, draft.value});
        }
        const Decoder::Subject subject(decoder_, field.name);
        read(decoder_, Node(members, {}), member, rule);
      }
    };
    ProjectFields::describe(decode_section, definitions_);
    for (MachineDef& machine : definitions_.machines) {
      machine.broken |= machines_.has_lost_rows(machine.root.name.text);
      for (TransitionDef& row : machine.transitions) row.layer = machines_.layer_of(row.place);
    }
  }

  Decoder& decoder_;
  Definitions& definitions_;
  /// Holds the rows of tables and what patches make. It must outlive the decoder's `finish`.
  std::pmr::monotonic_buffer_resource arena_;
  std::unique_ptr<DecodedRows> own_rows_;
  MergeContext context_{decoder_, arena_};
  Drafts tweens_{Merged::tween, "tween", context_};
  Drafts eases_{Merged::ease, "ease", context_};
  Drafts groups_{Merged::group, "effect group", context_};
  Drafts machines_{Merged::machine, "machine", context_};
};

}  // namespace

void decode(std::deque<ProjectFile>& files, Decoder& decoder, Definitions& definitions, KeptRows* kept) {
  ProjectDecoder project(decoder, definitions);
  project.decode(files, kept);
  decoder.finish();
}

}  // namespace kinecue::detail
