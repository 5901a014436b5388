// `tooling::draft_mapping`, which writes the guesses about a table as YAML.
#include <algorithm>
#include <cstdint>
#include <exception>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include <nlohmann/json.hpp>

#include "kinecue/tooling.hpp"
#include "loader/loading.hpp"
#include "loader/read/encoding.hpp"
#include "loader/read/paths.hpp"
#include "loader/read/read_tree.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/text.hpp"
#include "loader/tables/csv_sheet.hpp"
#include "loader/tables/guesses.hpp"
#include "loader/tables/tree_sheet.hpp"
#include "loader/wording/terminal.hpp"
#include "loader/workbook/workbook.hpp"

namespace kinecue::detail {
namespace {

/// In quotes unless YAML reads it as the same text without them. A JSON string is one of YAML too.
std::string yaml_text(std::string_view text) {
  const auto is_plain = [](char letter) {
    return is_digit(letter) || (lower_case(letter) >= 'a' && lower_case(letter) <= 'z') || is_one_of(letter, "_./");
  };
  if (std::ranges::all_of(text, is_plain) && kind_of_plain_scalar(text) == Node::Kind::text) return std::string(text);
  const bool must_escape = printable(text) != text;
  return nlohmann::json(text).dump(-1, ' ', must_escape, nlohmann::json::error_handler_t::replace);
}

/// A column's name, where a template could stand.
std::string column_text(std::string_view name) {
  std::string escaped;
  for (const char letter : name) escaped.append(is_one_of(letter, "{}") ? 2 : 1, letter);
  return yaml_text(escaped);
}

class DraftWriter {
 public:
  explicit DraftWriter(std::string path) : path_(std::move(path)) {}

  /// A key of every mapping from here on.
  void add_option(std::string_view key, std::string_view value) {
    if (!value.empty()) options_.push_back(std::string(key) + ": " + yaml_text(value));
  }

  void add(const Sheet& sheet, bool is_hidden = false) {
    const TableGuess table = guess_table(sheet);
    const std::string name = sheet.name.empty() ? to_text(to_path(path_).stem()) : sheet.name;
    if (table.columns.empty()) {
      tables_ += "  # " + yaml_text(name) + " has no header.\n";
      return;
    }
    const bool is_known = table.kind != TableGuess::Kind::unknown && !is_hidden;
    if (!is_known) {
      tables_ += is_hidden ? "  # This sheet is hidden.\n"
                           : "  # To use this table, say which columns are its id and its file_path.\n";
    }
    const std::string indent = is_known ? "    " : "  #   ";
    tables_ += (is_known ? "  - file: " : "  # - file: ") + yaml_text(path_) + '\n';
    if (!sheet.name.empty()) tables_ += indent + "sheet: " + yaml_text(sheet.name) + '\n';
    for (const std::string& option : options_) tables_ += indent + option + '\n';
    if (table.kind == TableGuess::Kind::transitions) {
      tables_ += indent +
                 "into: " + yaml_text("machines." + (check_letters(name, NameKind::machine) ? "machine" : name)) + '\n';
    }
    if (table.first_row != 0) tables_ += indent + "first_row: " + std::to_string(table.first_row) + '\n';
    tables_ += indent + "columns:\n";
    for (const ColumnGuess& column : table.columns) {
      tables_ += indent + "  " + line_of(column) + '\n';
      if (is_known && !column.type.empty()) declare(column);
    }
  }

  std::string finish() && {
    std::string text = "# A first draft: check each guess. 'file' is relative to the file that you save this in.\n";
    text += "version: 1\n\ntables:\n" + tables_;
    if (!types_.empty()) text += "\neffect_columns:\n";
    for (const auto& [name, type] : types_) text += "  " + yaml_text(name) + ": " + std::string(type) + '\n';
    return text;
  }

 private:
  static std::string line_of(const ColumnGuess& column) {
    const std::string theirs = column_text(column.theirs);
    if (column.ours.empty()) return "# not read: " + theirs;
    std::string line = yaml_text(column.ours) + ": ";
    const std::string scaled = line + "{from: " + theirs + ", factor: ";
    if (column.unit == TimeUnit::long_seconds) return scaled + "1}  # taken for seconds";
    if (column.unit == TimeUnit::milliseconds) return scaled + "0.001}  # taken for milliseconds";
    if (column.unit == TimeUnit::frames) return scaled + "1/60}  # taken for frames, at 60 a second";
    line += theirs;
    constexpr std::size_t comment_column = 36;
    if (column.sample.empty()) return line;
    line.append(comment_column - std::min(display_width(line), comment_column - 2), ' ');
    return line + "# " + printable(clipped(column.sample));
  }

  /// Two sheets may differ on a column's type. It then gets one that holds the cells of both.
  void declare(const ColumnGuess& column) {
    std::string_view& type = types_.try_emplace(column.ours, column.type).first->second;
    const auto is_number = [](std::string_view word) { return word == "int" || word == "float"; };
    if (type != column.type) type = is_number(type) && is_number(column.type) ? "float" : "string";
  }

  std::string path_;
  std::vector<std::string> options_;
  std::string tables_;
  std::map<std::string, std::string_view> types_;
};

void draft_workbook(std::string_view bytes, TreeBuilder& builder, DraftWriter& writer) {
  const std::unique_ptr<Workbook> workbook = Workbook::open(bytes, builder);
  for (std::size_t tab = 0; workbook && tab < workbook->tabs().size(); ++tab) {
    if (const std::optional<Sheet> sheet = workbook->read(tab, builder)) {
      writer.add(*sheet, workbook->tabs()[tab].is_hidden);
    }
  }
}

void draft_tree(const Tree& tree, Report& report, DraftWriter& writer) {
  Mapping mapping;
  const std::string way = guess_way_to_rows(tree.root);
  mapping.file = tree.root;
  mapping.rows = tree.root.with_text(way);
  // With any column mapped, the key of a row keeps its own name.
  mapping.columns.emplace_back();
  Decoder decoder(report, *tree.arena);
  writer.add_option("rows", way);
  if (const std::optional<Sheet> sheet = read_tree_sheet(tree.root, mapping, decoder)) writer.add(*sheet);
}

void draft_file(const tooling::DraftOptions& options, Sources::Source& source, Tree& tree, Report& report,
                DraftWriter& writer) {
  TreeBuilder builder(tree, report);
  std::optional<Format> format = format_of(options.format.empty() ? source.name : "." + options.format);
  if (format == Format::pack || (!format && !options.format.empty())) {
    builder.fail(Code::wrong_type, 0, "a mapping cannot read this format",
                 "it reads " + alternatives(table_format_words));
    return;
  }
  writer.add_option("format", options.format);
  if (format == Format::xlsx) return draft_workbook(source.bytes, builder, writer);
  if (std::string problem = options.encoding.empty() ? "" : check_encoding(options.encoding); !problem.empty()) {
    builder.fail(Code::unknown_name, 0, std::move(problem), "use a name that 'iconv -l' lists");
    return;
  }
  source.text = source.bytes;
  if (!prepare_text(options.encoding, source.text, source.storage, builder)) return;
  if (!format) {
    format = guess_format(source.text) == Format::json ? Format::json : Format::csv;
    writer.add_option("format", format == Format::json                             ? "json"
                                : source.text.find('\t') != std::string_view::npos ? "tsv"
                                                                                   : "csv");
  }
  writer.add_option("encoding", options.encoding);
  source.format = tree.format = *format;
  if (format == Format::csv) {
    if (const auto sheet = read_csv_sheet(source.text, rank_as_header, 1, SIZE_MAX, builder)) writer.add(*sheet);
    return;
  }
  read_text_tree(source.text, tree, report);
  if (!tree.root.is_null()) draft_tree(tree, report, writer);
}

}  // namespace
}  // namespace kinecue::detail

kinecue::tooling::MappingDraft kinecue::tooling::draft_mapping(const std::string& path, const DraftOptions& options) {
  try {
    detail::Sources sources;
    detail::Report report;
    detail::DraftWriter writer(path);
    detail::Tree tree = sources.add(path);
    if (sources.fetch(tree, report)) detail::draft_file(options, sources.at(tree.file), tree, report, writer);
    MappingDraft draft{report.errors() == 0 ? std::move(writer).finish() : "", sources.diagnostics(report)};
    for (Diagnostic& diagnostic : draft.diagnostics) {
      if (diagnostic.code == "encoding")
        diagnostic.hint = "name its encoding, as in --encoding gbk, or its format, as in --format xlsx";
    }
    return draft;
  } catch (const std::exception& error) {
    return {{}, {detail::diagnostic_of(error, "table")}};
  }
}
