// The calls of kinecue/tooling.hpp, but for those on scripts and `draft_mapping`.
#include "kinecue/tooling.hpp"

#include <unordered_set>
#include <utility>

#include "library/link.hpp"
#include "loader/decode/decoder.hpp"
#include "loader/project/project_files.hpp"
#include "loader/read/discovery.hpp"
#include "loader/wording/terminal.hpp"
#include "loader/write/pack.hpp"
#include "loader/write/schema.hpp"

namespace kinecue::tooling {

std::vector<std::string> files(const Paths& paths) {
  std::vector<std::string> found;
  std::unordered_set<std::string> seen;
  const auto add = [&](const std::string& path) {
    if (seen.insert(detail::identity_of(path)).second) found.push_back(path);
  };
  const std::vector<detail::FoundFile> files = detail::discover(paths.list());
  for (const detail::FoundFile& file : files) {
    if (file.error.empty()) add(file.path);
  }
  for (const std::string& pattern : detail::mapped_patterns(files)) {
    for (const std::string& path : detail::match_files(pattern)) add(path);
  }
  return found;
}

Pack pack(const Library& library, PackFormat format) {
  detail::Packed packed =
      detail::pack(detail::definitions_of(library),
                   format == PackFormat::json ? detail::PackFormat::json : detail::PackFormat::binary);
  return {std::move(packed.bytes), std::move(packed.error)};
}

std::vector<Schema> schemas(const Library* library) {
  return detail::schemas(library != nullptr ? &detail::definitions_of(*library) : nullptr);
}

TimeResult read_time(std::string_view text, std::string_view subject) {
  std::pmr::monotonic_buffer_resource texts;
  detail::Report report;
  detail::Decoder decoder(report, texts);
  const detail::Decoder::Subject about(decoder, subject);
  const detail::Node node(detail::Node::Kind::text, text, {});
  if (const auto ticks = decoder.time(node, {.is_run_length = true})) return {Time::from_ticks(*ticks), {}};
  const detail::Problem& problem = report.problems().front();
  return {std::nullopt, problem.message + (problem.hint.empty() ? "" : "; " + problem.hint)};
}

std::optional<std::string_view> nearest(std::string_view written, std::span<const std::string_view> names) {
  const std::optional<std::size_t> index = detail::nearest_word(written, names);
  return index ? std::optional(names[*index]) : std::nullopt;
}

std::string printable(std::string_view text) { return detail::printable(text); }

}  // namespace kinecue::tooling
