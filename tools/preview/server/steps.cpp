#include "preview/server/steps.hpp"

#include <algorithm>

#include "preview/server/wording.hpp"

namespace kinecue::previewer {
namespace {

constexpr std::size_t most_steps = 300;

}  // namespace

Json list_steps(std::span<const inspect::Step> steps) {
  Json rows = Json::array();
  for (const inspect::Step& step : steps.first(std::min(steps.size(), most_steps))) {
    const inspect::Node& data = step.data;
    rows.push_back({{"depth", step.depth},
                    {"verb", data.children.front().key},
                    {"subject", words_for_subject(data)},
                    {"ease", words_for_ease(data["ease"])},
                    {"role", data["target"].text},
                    {"description", data["description"].text},
                    {"start", seconds_of(step.start)},
                    {"length", seconds_of(step.length)},
                    {"gap", data["repeat_delay"].number},
                    {"end", seconds_of(step.end)},
                    {"yoyo", data["repeat_mode"].text == "yoyo"}});
  }
  return {{"rows", rows}, {"total", steps.size()}};
}

Json seconds_of(Time time) { return time != Time::forever() ? Json(time.seconds()) : Json(); }

}  // namespace kinecue::previewer
