#include "loader/sources.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <optional>
#include <system_error>
#include <tuple>
#include <utility>

#include "core/utf8.hpp"
#include "loader/place_locator.hpp"
#include "loader/read/formats.hpp"
#include "loader/read/paths.hpp"
#include "loader/read/read_tree.hpp"
#include "loader/read/tree_builder.hpp"
#include "loader/tables/cell_locator.hpp"
#include "loader/wording/codes.hpp"
#include "loader/wording/scalar_cursor.hpp"

namespace kinecue::detail {
namespace {

bool refuse_as_too_large(Tree& tree, Report& report) {
  TreeBuilder(tree, report)
      .fail(Code::limit, 0, "this file is larger than the limit of 64 MiB", "split it into several");
  return false;
}

/// Stops just past the limit: a pipe has no size to check first.
std::string read_stream(std::istream& stream, std::size_t expected) {
  std::string bytes;
  for (std::size_t chunk = expected + 1; stream && bytes.size() <= largest_file; chunk = std::size_t{1} << 16U) {
    const std::size_t size = bytes.size();
    bytes.resize(size + chunk);
    stream.read(bytes.data() + size, static_cast<std::streamsize>(chunk));
    bytes.resize(size + static_cast<std::size_t>(stream.gcount()));
  }
  return bytes;
}

/// A message quotes the author's text, which may be of any length.
std::string shortened(const std::string& message) {
  constexpr std::size_t half = 400;
  if (message.size() <= 3 * half) return message;
  std::size_t head = half;
  std::size_t tail = message.size() - half;
  while (head > 0 && is_continuation(message[head])) --head;
  while (tail < message.size() && is_continuation(message[tail])) ++tail;
  return message.substr(0, head) + "..." + message.substr(tail);
}

/// A mistake under an anchor is found again at each alias.
std::vector<const Problem*> in_order_and_once(const Report& report, const Sources& sources) {
  std::vector<const Problem*> problems;
  problems.reserve(report.problems().size());
  for (const Problem& problem : report.problems()) problems.push_back(&problem);
  const auto identity = [&](const Problem* problem) {
    const std::uint32_t file = problem->place.file;
    const std::ptrdiff_t within = problem->value_text ? problem->part.data() - problem->value_text->data() : 0;
    return std::tuple(file < sources.size() ? sources[file].first_of_name : file, file, problem->place.offset, within,
                      problem->code, std::string_view(problem->message));
  };
  std::ranges::stable_sort(problems, {}, identity);
  const auto same = [&](const Problem* left, const Problem* right) { return identity(left) == identity(right); };
  problems.erase(std::unique(problems.begin(), problems.end(), same), problems.end());
  return problems;
}

/// Finds where the parts of values were written. It goes on from the last part if it can, so that a long expression
/// with many faults is walked once.
class PartFinder {
 public:
  std::string_view find(const Problem& problem, const Sources::Source& source) {
    if (std::exchange(text_, problem.value_text.get()) != problem.value_text.get() || problem.part.data() < passed_) {
      cursor_.emplace(source.text, source.format, problem.place.offset, *text_);
    }
    passed_ = problem.part.data() + problem.part.size();
    return cursor_->find(problem.part);
  }

 private:
  std::optional<ScalarCursor> cursor_;
  const std::string* text_ = nullptr;
  const char* passed_ = nullptr;
};

}  // namespace

Tree Sources::add(std::string name) {
  const auto file = static_cast<std::uint32_t>(sources_.size());
  Source& source = sources_.emplace_back(Source{.name = std::move(name)});
  source.first_of_name = first_of_name_.try_emplace(source.name, file).first->second;
  return {.file = file};
}

Tree Sources::clear(std::uint32_t file) {
  at(file) = {.name = std::move(at(file).name), .first_of_name = at(file).first_of_name};
  return {.file = file};
}

bool Sources::refuse(Tree& tree, std::string_view reason, Report& report) {
  TreeBuilder(tree, report)
      .fail(Code::unreadable, 0, "cannot read " + quote(at(tree.file).name) + ": " + std::string(reason));
  return false;
}

bool Sources::fetch(Tree& tree, Report& report) {
  Source& source = at(tree.file);
  if (Unsaved* unsaved = find_unsaved_ ? find_unsaved_(source.name) : nullptr) {
    source.pieces = &unsaved->pieces;
    return borrow(tree, unsaved->bytes, report);
  }
  std::error_code unknown;
  const std::uintmax_t size = std::filesystem::file_size(to_path(source.name), unknown);
  if (!unknown && size > largest_file) return refuse_as_too_large(tree, report);
  errno = 0;
  std::ifstream stream(to_path(source.name), std::ios::binary);
  source.storage = read_stream(stream, unknown ? 0 : static_cast<std::size_t>(size));
  if (!stream.is_open() || stream.bad()) return refuse(tree, std::generic_category().message(errno), report);
  return borrow(tree, source.storage, report);
}

bool Sources::borrow(Tree& tree, std::string_view bytes, Report& report) {
  if (bytes.size() > largest_file) return refuse_as_too_large(tree, report);
  at(tree.file).bytes = bytes;
  return true;
}

void Sources::read(Tree& tree, Report& report) {
  Source& source = at(tree.file);
  source.text = read_tree(source.name, source.bytes, source.storage, tree, report, source.pieces);
  source.format = tree.format;
}

std::vector<Diagnostic> Sources::diagnostics(const Report& report) const {
  PlaceLocator places(*this);
  const auto labelled = [&](const std::string& message, Code code, Place place) {
    const CellLocator* cells = places.cells_of(place.file);
    return shortened(message) + (cells != nullptr ? cells->label(place.offset, code, message) : "");
  };

  PartFinder parts;
  const auto locate_problem = [&](const Problem& problem) {
    const std::uint32_t file = problem.place.file;
    if (!problem.value_text || file >= sources_.size() || !traits_of(sources_[file].format).is_text) {
      return places.locate(problem.place);
    }
    return places.locate(file, parts.find(problem, sources_[file]));
  };

  const std::vector<const Problem*> problems = in_order_and_once(report, *this);
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(problems.size());
  for (const Problem* problem : problems) {
    diagnostics.push_back({.severity = is_error(problem->code) ? Severity::error : Severity::warning,
                           .code = std::string(name_of(problem->code)),
                           .message = labelled(problem->message, problem->code, problem->place),
                           .hint = shortened(problem->hint),
                           .location = locate_problem(*problem)});
    for (const Problem::Related& related : problem->related) {
      diagnostics.back().related.push_back(
          {places.locate(related.place), labelled(related.message, Code::conflict, related.place)});
    }
  }
  return diagnostics;
}

}  // namespace kinecue::detail
