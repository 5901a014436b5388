#include "loader/project/decode_rows.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "loader/decode/decode_effects.hpp"
#include "loader/patch/drafts.hpp"
#include "loader/tables/table_rows.hpp"

namespace kinecue::detail {
namespace {

bool holds_effects(const Table& table) { return table.mapping->machine.is_null(); }

class RowDecoder {
 public:
  RowDecoder(const RowInputs& inputs, DecodedRows& result)
      : inputs_(inputs), result_(result), decoder_(result.part.decoder), rows_(decoder_, inputs.columns, result.rows) {}

  void decode() {
    for (std::size_t index = 0; index < inputs_.files.size(); ++index) {
      ProjectFile& file = inputs_.files[index];
      if (const Node* table = inputs_.sections[index].effects) {
        std::vector<Draft> written = rows_of(decoder_, *table, table == &file.tree.root);
        for (Draft& row : written) row.may_extend = file.tree.format != Format::pack;
        drafts_.add(std::move(written));
      }
      for (Table& table : file.tables) {
        if (holds_effects(table)) read_table(table);
      }
      if (const Node* patches = inputs_.sections[index].patches) {
        add_patch_rows(patches->items());
        for (const Member& change : patches->members()) drafts_.add_patch(change.key, change.value);
      }
    }
    const std::vector<Draft> drafts = drafts_.resolve(!shapes_.is_declared("extends"));
    result_.rows.reserve(drafts.size());
    for (const Draft& draft : drafts) rows_.read_row(draft);
    result_.values_copied = context_.values_copied;
    result_.has_failed = context_.has_failed;
  }

 private:
  void read_table(Table& table) {
    TableRows read = table.header != nullptr ? read_table_rows(table, shapes_, decoder_, result_.arena) : TableRows();
    if (!table.names_cells() && !inputs_.keeps_sheets) table.drop_sheet();
    const std::vector<Node>& columns = result_.sheet_columns.emplace_back(std::move(read.columns));
    rows_.read_columns(columns);
    if (table.mapping->is_patch) return add_patch_rows(read.rows);
    std::vector<Draft> drafts;
    drafts.reserve(read.rows.size());
    for (const Node& row : read.rows) drafts.push_back({.value = row, .columns = &columns});
    for (const std::size_t row : read.with_lost_cells) drafts[row].has_lost_cells = true;
    drafts_.add(std::move(drafts));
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
        drafts_.add_patch(id->value, without_field(row, "id", result_.arena));
      }
    }
  }

  const RowInputs& inputs_;
  DecodedRows& result_;
  Decoder& decoder_;
  EffectDecoder rows_;
  const ColumnShapes shapes_{inputs_.columns};
  MergeContext context_{decoder_, result_.arena};
  Drafts drafts_{Merged::effect, "effect", context_};
};

}  // namespace

DecodedRows::Origin origin_of(const RowInputs& inputs) {
  std::vector<bool> has_columns(inputs.files.size());
  for (const ColumnDef& column : inputs.columns) {
    if (column.name.place.file < has_columns.size()) has_columns[column.name.place.file] = true;
  }
  DecodedRows::Origin origin;
  for (std::size_t index = 0; index < inputs.files.size(); ++index) {
    const RowSections& sections = inputs.sections[index];
    if (has_columns[index] || sections.effects != nullptr || sections.patches != nullptr ||
        std::ranges::any_of(inputs.files[index].tables, holds_effects)) {
      origin.emplace_back(index, inputs.files[index].revision);
    }
  }
  return origin;
}

std::unique_ptr<DecodedRows> decode_rows(const RowInputs& inputs) {
  auto result = std::make_unique<DecodedRows>();
  result->origin = origin_of(inputs);
  if (inputs.lost_names) result->part.decoder.note_lost_names();
  RowDecoder(inputs, *result).decode();
  return result;
}

}  // namespace kinecue::detail
