#include "loader/inspect/index.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "core/utf8.hpp"
#include "library/link.hpp"
#include "loader/inspect/mentions.hpp"
#include "loader/place_locator.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/text.hpp"
#include "loader/tables/cell_locator.hpp"
#include "loader/tables/mapping.hpp"
#include "loader/wording/locator.hpp"
#include "loader/wording/scalar_cursor.hpp"

namespace kinecue::detail {
namespace {

/// A name that is one item of a cell's text has the place of the whole. One that a template made is not written at all,
/// and gets an empty spelling. The search starts at `from`.
std::string_view find_in_cell(std::string_view text, std::size_t from, std::string_view name) {
  constexpr std::size_t widest_gap = 16;
  const std::size_t found = text.substr(from, name.size() + widest_gap).find(name);
  const bool is_next_item = found != text.npos && skip(text, from, " \t\n,;|\"'([{") == from + found;
  return is_next_item ? text.substr(from + found, name.size()) : text.substr(from, 0);
}

/// The part of its file that spells each mention's name.
std::vector<std::string_view> spellings_of(const std::vector<Mention>& mentions, const Sources& sources) {
  std::vector<std::string_view> spellings;
  spellings.reserve(mentions.size());
  std::optional<ScalarCursor> cursor;
  const char* cursor_value = nullptr;
  for (const Mention& mention : mentions) {
    const Sources::Source& source = sources[mention.word.place.file];
    const std::size_t offset = mention.word.place.offset;
    if (std::exchange(cursor_value, mention.word.text.data()) != mention.word.text.data()) {
      cursor.emplace(source.text, source.format, offset, mention.word.text);
    }
    std::string_view spelling = cursor->find(mention.name);
    const auto start = static_cast<std::size_t>(spelling.data() - source.text.data());
    // The decoder keeps these without all that was written: `$size` as `size`, a table's `into: machines.door` as
    // `door`, and the id `007` as `7`.
    const std::string_view prefix = mention.kind == inspect::Kind::parameter ? "$"
                                    : mention.kind == inspect::Kind::machine ? into_machine_prefix
                                                                             : "";
    if (!prefix.empty() && mention.name == mention.word.text && source.text.substr(start).starts_with(prefix) &&
        !mention.name.starts_with(prefix)) {
      const std::string whole = std::string(prefix).append(mention.name);
      spelling =
          ScalarCursor(source.text, source.format, offset, whole).find(std::string_view(whole).substr(prefix.size()));
    } else if (mention.is_item || (source.table != nullptr && !source.text.empty() && spelling != mention.name)) {
      const bool follows_item =
          mention.is_item && !spellings.empty() && (&mention - 1)->word.place == mention.word.place;
      const auto from = follows_item ? static_cast<std::size_t>(spellings.back().data() - source.text.data()) +
                                           spellings.back().size()
                                     : std::min(offset, source.text.size());
      spelling = find_in_cell(source.text, from, mention.name);
    } else if (mention.kind == inspect::Kind::effect && read_integer(mention.name)) {
      const std::size_t end = skip_to(source.text, start, traits_of(source.format).number_ends);
      spelling = source.text.substr(start, end - start);
    }
    spellings.push_back(spelling);
  }
  return spellings;
}

std::string sheet_of(const Sources::Source& source) {
  return source.table != nullptr ? source.table->sheet.name : std::string();
}

/// `listed` has the index in `Index::files` of each source.
std::vector<inspect::Symbol> symbols_of(const Loading& loading, const std::vector<std::size_t>& listed) {
  const Sources& sources = loading.sources();
  const std::vector<Mention> mentions = find_mentions(definitions_of(*loading.library()), loading.spent_names());
  const std::vector<std::string_view> spellings = spellings_of(mentions, sources);

  std::vector<std::size_t> order(mentions.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {}, [&](std::size_t index) {
    const Place place = mentions[index].word.place;
    return std::tuple(listed[place.file], place.file, spellings[index].data(), place.offset);
  });
  std::vector<std::size_t> sorted_place(order.size());
  for (std::size_t place = 0; place < order.size(); ++place) sorted_place[order[place]] = place;
  const auto after_sorting = [&](std::optional<std::size_t> index) {
    return index ? std::optional(sorted_place[*index]) : std::nullopt;
  };

  std::vector<inspect::Symbol> symbols;
  symbols.reserve(order.size());
  Locator::Position position;
  const char* passed = nullptr;
  std::uint32_t last_file = Place::no_file;
  std::optional<CellLocator> cells;
  for (const std::size_t index : order) {
    const Mention& mention = mentions[index];
    const std::uint32_t file = mention.word.place.file;
    if (std::exchange(last_file, file) != file) {
      position = {};
      cells.reset();
      if (sources[file].format == Format::xlsx) cells.emplace(*sources[file].table);
      passed = sources[file].text.data();
    }
    position.advance_over({passed, spellings[index].data()});
    passed = spellings[index].data();
    if (cells) {
      const Location cell = cells->locate(mention.word.place.offset);
      position = {cell.line, cell.column};
    }
    symbols.push_back({.kind = mention.kind,
                       .name = std::string(mention.name),
                       .file = listed[file],
                       .line = position.line,
                       .column = position.column,
                       .length = static_cast<std::uint32_t>(count_characters(spellings[index])),
                       .definition = after_sorting(mention.definition),
                       .parent = after_sorting(mention.parent),
                       .is_patch = mention.is_patch,
                       .sheet = sheet_of(sources[file])});
  }
  return symbols;
}

std::vector<inspect::Index::Row> row_places_of(const Definitions& definitions, const Sources& sources,
                                               const std::vector<std::size_t>& listed) {
  PlaceLocator places(sources);
  std::vector<inspect::Index::Row> rows;
  for (const MachineDef& machine : definitions.machines) {
    for (const TransitionDef& row : machine.transitions) {
      const Location location = places.locate(row.place);
      rows.push_back({machine.root.name.text, listed.at(row.place.file), location.line, location.column,
                      sheet_of(sources[row.place.file])});
    }
  }
  return rows;
}

template <class Files>
inspect::Index load_and_index(const Files& files, const LoadOptions& options) {
  inspect::Index index;
  LoadResult loaded = load_project(files, options, [&](const Loading& loading) { index = index_of(loading); });
  index.loaded = std::move(loaded);
  return index;
}

}  // namespace

inspect::Index index_of(const Loading& loading) {
  const Sources& sources = loading.sources();
  inspect::Index index;
  std::vector<std::size_t> listed;
  for (std::uint32_t file = 0; file < sources.size(); ++file) {
    const bool is_listed = sources[file].table != nullptr && sources[file].first_of_name != file;
    listed.push_back(is_listed ? listed[sources[file].first_of_name] : index.files.size());
    if (!is_listed) index.files.push_back(sources[file].name);
  }
  index.symbols = symbols_of(loading, listed);
  index.rows = row_places_of(definitions_of(*loading.library()), sources, listed);
  return index;
}

}  // namespace kinecue::detail

namespace kinecue::inspect {

Index index(const Paths& paths, const LoadOptions& options) { return detail::load_and_index(paths, options); }

Index index(std::span<const Buffer> buffers, const LoadOptions& options) {
  return detail::load_and_index(buffers, options);
}

Index index(std::initializer_list<Buffer> buffers, const LoadOptions& options) {
  return index(std::span(buffers.begin(), buffers.size()), options);
}

}  // namespace kinecue::inspect
