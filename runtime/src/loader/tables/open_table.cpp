#include "loader/tables/open_table.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "loader/read/read_tree.hpp"
#include "loader/read/spelling.hpp"
#include "loader/tables/csv_sheet.hpp"
#include "loader/tables/header.hpp"
#include "loader/tables/tree_sheet.hpp"

namespace kinecue::detail {
namespace {

/// False, with the error reported, if the mapping has a key that this format does not take.
bool fits_format(const Mapping& mapping, Format format, Decoder& decoder) {
  const std::size_t errors = decoder.errors();
  const auto refuse = [&](const Node& value, const char* message) {
    if (!value.is_null()) decoder.error(Code::conflict, value, message, "leave it out");
  };
  if (format != Format::xlsx) refuse(mapping.sheet, "'sheet' goes only with a workbook");
  if (format == Format::xlsx) refuse(mapping.encoding, "'encoding' does not go with a workbook, which names its own");
  if (traits_of(format).is_table) refuse(mapping.rows, "'rows' goes only with JSON or YAML");
  return decoder.errors() == errors;
}

std::optional<std::size_t> choose_tab(std::span<const Workbook::Tab> tabs, const Node& sheet, Decoder& decoder) {
  if (sheet.is_null()) {
    const auto shown = std::ranges::find(tabs, false, &Workbook::Tab::is_hidden);
    return shown != tabs.end() ? static_cast<std::size_t>(shown - tabs.begin()) : 0;
  }
  std::vector<std::string_view> names;
  for (const Workbook::Tab& tab : tabs) names.push_back(tab.name);
  auto name = std::ranges::find(names, sheet.text());
  if (name == names.end()) {
    name = std::ranges::find_if(names, [&](std::string_view each) { return is_spelling_of(each, sheet.text()); });
  }
  if (name != names.end()) return static_cast<std::size_t>(name - names.begin());
  decoder.error(Code::unknown_name, sheet, "the workbook has no sheet " + quote(sheet.text()),
                suggest_word(sheet.text(), names));
  return std::nullopt;
}

std::optional<Sheet> read_sheet(Table& table, Sources::Source& source, const HeaderRule& rule, Report& reading,
                                Decoder& decoder) {
  const Mapping& mapping = *table.mapping;
  TreeBuilder builder(table.tree, reading);
  if (table.tree.format == Format::xlsx) {
    if (!table.workbook) table.workbook = Workbook::open(source.bytes, builder);
    if (!table.workbook) return std::nullopt;
    const std::optional<std::size_t> tab = choose_tab(table.workbook->tabs(), mapping.sheet, decoder);
    return tab ? table.workbook->read(*tab, builder) : std::nullopt;
  }
  source.text = source.bytes;
  if (!prepare_text(mapping.encoding.text(), source.text, source.storage, builder)) return std::nullopt;
  if (table.tree.format == Format::csv) {
    const auto rank = [&](std::span<const SheetCell> cells, std::size_t row) { return rule.rank(cells, row); };
    return read_csv_sheet(source.text, rank, rule.top_rank() - 1, rule.top_rank(), builder);
  }
  read_text_tree(source.text, table.tree, reading);
  if (table.tree.root.is_null()) return table.tree.incomplete ? std::nullopt : std::optional(Sheet());
  return read_tree_sheet(table.tree.root, mapping, decoder);
}

void apply_decimal(Sheet& sheet, Commas commas) {
  for (SheetCell& cell : sheet.cells) {
    const Node& value = cell.value;
    if (value.commas() != Commas::none) cell.value = {value.kind(), value.text(), value.place(), value.style(), commas};
  }
}

}  // namespace

void open_table(Table& table, Sources::Source& source, Report& reading, Decoder& decoder) {
  const Mapping& mapping = *table.mapping;
  source.format = table.tree.format;
  const HeaderRule rule(mapping);
  std::optional<Sheet> sheet;
  if (fits_format(mapping, source.format, decoder)) sheet = read_sheet(table, source, rule, reading, decoder);
  if (!sheet || table.tree.incomplete) decoder.note_lost_names();
  if (!sheet) return;
  table.sheet = std::move(*sheet);
  if (mapping.commas) apply_decimal(table.sheet, *mapping.commas);
  // JSON with no rows has no header either.
  const bool needs_header = !table.sheet.rows.empty() || traits_of(source.format).is_table;
  if (needs_header) table.header = rule.find_header(table.sheet, table.tree.file, decoder);
  table.is_unread = needs_header && table.header == nullptr;
}

}  // namespace kinecue::detail
