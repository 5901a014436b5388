#include "preview/server/steps.hpp"

#include <algorithm>
#include <span>

#include "preview/server/wording.hpp"

namespace kinecue::previewer {
namespace {

constexpr std::size_t most_steps = 300;

/// The colours that it moves from and to, each as three or four numbers.
Json colors_of(const inspect::Step& step, const inspect::TweenInfo& tween) {
  Json colors = Json::array();
  for (const std::string_view verb : {"from", "to", "set"}) {
    for (const inspect::Node& written : step.data[verb].children) {
      const bool is_color = std::ranges::any_of(tween.moved, [&](const inspect::TweenInfo::Moved& moved) {
        return moved.property.type == PropertyType::color && moved.property.name == Name(written.key);
      });
      const std::vector<double> levels = numbers_in(value_given(step, verb, written));
      if (is_color && levels.size() >= 3) colors.push_back(levels);
    }
  }
  return colors;
}

/// The index of the actor that it runs on; null for a role that is left out.
Json actor_of(const inspect::Step& step, const Cast& cast) {
  const auto actor = std::ranges::find(cast.actors, step.target_number, &Actor::number);
  return actor != cast.actors.end() ? Json(actor - cast.actors.begin()) : Json();
}

/// The role whose position it follows, or nothing.
std::string leader_of(const inspect::Step& step) {
  for (const inspect::Node& value : step.data["to"].children) {
    if (value.key.starts_with("position") && value["follow"]) return value["follow"].text;
  }
  return {};
}

}  // namespace

Json list_steps(const Timing& timing, const inspect::TweenInfo& tween, const Cast& cast) {
  const std::span<const inspect::Step> steps = timing.steps;
  Json rows = Json::array();
  for (const inspect::Step& step : steps.first(std::min(steps.size(), most_steps))) {
    const inspect::Node& data = step.data;
    rows.push_back({{"depth", step.depth},
                    {"verb", data.children.front().key},
                    {"subject", words_for_subject(data)},
                    {"options", words_for_options(data)},
                    {"ease", words_for_ease(data["ease"])},
                    {"worked_out", words_for_results(step)},
                    {"colors", colors_of(step, tween)},
                    {"target", actor_of(step, cast)},
                    {"leader", leader_of(step)},
                    {"description", data["description"].text},
                    {"start", seconds_of(step.start)},
                    {"length", seconds_of(step.length)},
                    {"gap", step.gap.seconds()},
                    {"end", seconds_of(step.end)},
                    {"yoyo", data["repeat_mode"].text == "yoyo"}});
  }
  for (const auto& [start, end] : timing.top_plays) rows.front()["plays"].push_back({start.seconds(), end.seconds()});
  return {{"rows", rows}, {"total", steps.size()}};
}

Json seconds_of(Time time) { return time != Time::forever() ? Json(time.seconds()) : Json(); }

}  // namespace kinecue::previewer
