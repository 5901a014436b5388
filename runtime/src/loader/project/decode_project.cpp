#include "loader/project/decode_project.hpp"

#include <array>
#include <string>
#include <unordered_map>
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

  void decode(std::deque<ProjectFile>& files) {
    std::vector<LaterSections> later;
    for (const ProjectFile& file : files) {
      if (file.tree.incomplete) decoder_.note_lost_names();
      later.push_back(file.tree.root.is_null() ? LaterSections() : read_file(file.tree));
    }
    // Rows come after the columns, which any file may declare.
    definitions_.incomplete = decoder_.lost_names();
    EffectDecoder rows(decoder_, definitions_);
    const ColumnShapes shapes(definitions_.columns);
    for (std::size_t index = 0; index < files.size(); ++index) {
      const Tree& tree = files[index].tree;
      if (const Node* table = later[index].effects) {
        std::vector<Draft> written = rows_of(decoder_, *table, table == &tree.root);
        for (Draft& row : written) row.may_extend = tree.format != Format::pack;
        effects_.add(std::move(written));
      }
      for (Table& table : files[index].tables) read_table(table, shapes, rows);
      for (const Mapping& mapping : files[index].mappings) note_if_unread(mapping);
      if (later[index].patch != nullptr) read_patch(*later[index].patch);
    }
    decode_named_drafts();
    const std::vector<Draft> drafts = effects_.resolve(!shapes.is_declared("extends"));
    definitions_.effects.reserve(drafts.size());
    for (const Draft& draft : drafts) rows.read_row(draft);
    definitions_.incomplete = decoder_.lost_names() || context_.has_failed;
  }

 private:
  struct LaterSections {
    const Node* effects = nullptr;
    const Node* patch = nullptr;
  };

  Drafts* drafts_of(std::string_view section) {
    if (section == "tweens") return &tweens_;
    if (section == "eases") return &eases_;
    if (section == "effects") return &effects_;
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

  void read_table(Table& table, const ColumnShapes& shapes, EffectDecoder& effects) {
    const Mapping& mapping = *table.mapping;
    const std::size_t errors = decoder_.errors();
    TableRows read = table.header != nullptr ? read_table_rows(table, shapes, decoder_, arena_) : TableRows();
    if (!mapping.machine.is_null() && (table.is_unread || decoder_.errors() != errors)) {
      machines_.note_lost_rows(mapping.machine.text());
    }
    if (!table.names_cells()) table.drop_sheet();
    if (mapping.machine.is_null()) {
      const std::vector<Node>& columns = sheet_columns_.emplace_back(std::move(read.columns));
      effects.read_columns(columns);
      if (mapping.is_patch) return add_patch_rows(read.rows);
      std::vector<Draft> drafts;
      drafts.reserve(read.rows.size());
      for (const Node& row : read.rows) drafts.push_back({.value = row, .columns = &columns});
      for (const std::size_t row : read.with_lost_cells) drafts[row].has_lost_cells = true;
      effects_.add(std::move(drafts));
    } else if (mapping.is_patch) {
      const Node rows(copy_into<Node>(arena_, read.rows), mapping.machine.place());
      const std::array members = {Member{mapping.machine.with_text("transitions"), rows}};
      machines_.add_patch(mapping.machine, Node(copy_into<Member>(arena_, members), rows.place()));
    } else {
      machines_.add_transitions(mapping.machine, read.rows);
    }
  }

  void note_if_unread(const Mapping& mapping) {
    if (!mapping.has_errors || mapping.machine.is_null()) return;
    machines_.note_lost_rows(mapping.machine.text());
    machines_.add_transitions(mapping.machine, {});
  }

  /// Rows that each patch the effect of their `id`.
  void add_patch_rows(std::span<const Node> rows) {
    std::unordered_map<std::string_view, Place> seen;
    for (const Node& row : rows) {
      const Member* id = find_field(row, "id");
      if (id == nullptr || id->value.text().empty()) {
        decoder_.error(Code::missing_key, row, "this row has no 'id'", "a patch finds its effect by id or by name");
      } else if (const auto [first, is_new] = seen.emplace(id->value.text(), id->value.place()); !is_new) {
        decoder_
            .error(Code::duplicate_key, id->value, "this table patches " + quote(first->first) + " twice",
                   "join the two rows")
            .related.push_back({first->second, "first patched here"});
      } else {
        effects_.add_patch(id->value, without_field(row, "id", arena_));
      }
    }
  }

  void read_patch(const Node& patch) {
    const Decoder::Subject subject(decoder_, "patch");
    if (!patch.is_map()) {
      decoder_.wrong_type(patch, "a map such as {effects: {spark: {duration: 1}}}");
      return;
    }
    Record record(decoder_, patch, patch_fields());
    record.match_keys();
    for (const std::string_view section : patch_fields().names) {
      const Member* changes = record.find(section);
      if (changes == nullptr) continue;
      const Decoder::Subject inner(decoder_, section);
      if (section == "effects" && changes->value.is_list()) {
        add_patch_rows(changes->value.items());
      } else if (!changes->value.is_map()) {
        decoder_.wrong_type(changes->value, "a map of name to changes");
      }
      for (const Member& change : changes->value.members()) drafts_of(section)->add_patch(change.key, change.value);
    }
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
  std::deque<std::vector<Node>> sheet_columns_;
  MergeContext context_{decoder_, arena_};
  Drafts tweens_{Merged::tween, "tween", context_};
  Drafts eases_{Merged::ease, "ease", context_};
  Drafts effects_{Merged::effect, "effect", context_};
  Drafts groups_{Merged::group, "effect group", context_};
  Drafts machines_{Merged::machine, "machine", context_};
};

}  // namespace

void decode(std::deque<ProjectFile>& files, Decoder& decoder, Definitions& definitions) {
  ProjectDecoder project(decoder, definitions);
  project.decode(files);
  decoder.finish();
}

}  // namespace kinecue::detail
