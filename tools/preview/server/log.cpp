#include "preview/server/log.hpp"

#include <algorithm>
#include <utility>

namespace kinecue::previewer {
namespace {

constexpr std::size_t most_logged = 1'000;

}  // namespace

void Log::add(Json lines, std::size_t moment) {
  for (Json& line : lines) {
    line["id"] = ++last_id_;
    line["moment"] = moment;
    lines_.push_back(std::move(line));
  }
  for (; lines_.size() > most_logged; lines_.pop_front()) ++dropped_;
}

void Log::cut_after(std::size_t moment) {
  std::erase_if(lines_, [&](const Json& line) { return line["moment"] > moment && !line.contains("is_of_save"); });
  for (Json& line : lines_) line["moment"] = std::min(line["moment"].get<std::size_t>(), moment);
  ++edition_;
}

void Log::clear() {
  lines_.clear();
  dropped_ = 0;
  ++edition_;
}

Json Log::news(const Request& request) {
  if (request.has("clear")) clear();
  const bool is_known = request.count("edition", Request::furthest_row) == edition_;
  const std::size_t seen = is_known ? request.count("seen", Request::furthest_row) : 0;
  const auto first_new = std::ranges::partition_point(lines_, [&](const Json& line) { return line["id"] <= seen; });
  return {{"edition", edition_},
          {"lines", Json::array_t(first_new, lines_.end())},
          {"size", lines_.size()},
          {"dropped", dropped_}};
}

}  // namespace kinecue::previewer
