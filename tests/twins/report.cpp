#include "twins/report.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

namespace kinecue::test {
namespace {

struct Pair {
  Pair(const Trial& trial, Twin kind, bool has_words) : plain{.has_words = has_words}, twin{.has_words = has_words} {
    play_twin(trial, Twin::plain, plain);
    play_twin(trial, kind, twin);
  }

  Record plain;
  Record twin;
};

std::size_t agreed(const Record& left, const Record& right) {
  return static_cast<std::size_t>(std::ranges::mismatch(left.digests, right.digests).in1 - left.digests.begin());
}

/// Drops runs of calls, ever shorter ones, and then interruptions, while the twin still fails.
void shrink(Trial& trial, Twin twin) {
  const auto take_if_it_fails = [&](const Trial& simpler) {
    const Pair pair(simpler, twin, false);
    if (has_failed(twin, pair.twin, pair.plain)) trial.script = simpler.script;
  };
  for (std::size_t run = 16; run > 0;) {
    const std::size_t size = trial.script.size();
    for (std::size_t end = size; end >= run;) {
      Trial shorter = trial;
      const auto last = shorter.script.begin() + static_cast<std::ptrdiff_t>(end);
      shorter.script.erase(last - static_cast<std::ptrdiff_t>(run), last);
      take_if_it_fails(shorter);
      end -= run;
    }
    if (trial.script.size() == size) run /= 2;
  }
  for (std::size_t at = 0; at < trial.script.size(); ++at) {
    Trial calmer = trial;
    if (std::exchange(calmer.script[at].is_interrupted, false)) take_if_it_fails(calmer);
  }
}

/// Leaves out the first definitions of the built tweens that nothing plays.
std::string without_unused_definitions(std::string calls) {
  for (const Name name : built_names) {
    const std::size_t line = calls.find("  tweens.define(" + text_of(name));
    if (calls.find("play(" + text_of(name)) == std::string::npos) calls.erase(line, calls.find('\n', line) + 1 - line);
  }
  return calls;
}

}  // namespace

// The twin of changed data makes its own comparison, and looks at its world more often than the plain one does.
bool has_failed(Twin twin, const Record& record, const Record& plain) {
  if (twin != Twin::plain && !plain.fault.empty()) return false;
  return !record.fault.empty() || (twin != Twin::changed_data && record.digests != plain.digests);
}

std::string first_difference(const Record& left, const char* left_name, const Record& right, const char* right_name) {
  const std::size_t at = agreed(left, right);
  std::istringstream left_lines(at < left.sights.size() ? left.sights[at].text : "nothing more");
  std::istringstream right_lines(at < right.sights.size() ? right.sights[at].text : "nothing more");
  std::string left_line;
  std::string right_line;
  while (left_line == right_line && std::getline(left_lines, left_line)) std::getline(right_lines, right_line);
  return joined({left_name, ": ", left_line, "\n  ", right_name, ": ", right_line});
}

std::string explain_failure(Trial trial, Twin twin) {
  shrink(trial, twin);
  const Pair pair(trial, twin, true);
  const Record& record = pair.twin;
  const std::size_t at = agreed(record, pair.plain);
  const bool differs = twin != Twin::changed_data && at < record.sights.size();
  const bool is_fault = !differs && !record.fault.empty();
  const std::size_t end = differs    ? record.sights[at].calls_before
                          : is_fault ? record.calls_before_fault
                                     : record.calls.size();
  const std::string calls = without_unused_definitions(record.calls.substr(0, end));

  std::string text = joined({"Seed ", trial.seed, ", twin \"", twin_names[static_cast<std::size_t>(twin)], "\":\n  ",
                             is_fault ? record.fault : first_difference(pair.plain, "plain", record, "twin"), "\n"});
  for (std::size_t version = 0; version < trial.project.size(); ++version) {
    if (version > 0 && calls.find(joined({"version", version})) == std::string::npos) continue;
    text += joined({"# version", version, "\n", trial.project[version].text_for(calls)});
  }
  const bool has_events = options_of(trial.seed, twin).events.has(EventType::emitted);
  return joined({text, "The twin's calls, on a world of version0 with the seed ", trial.seed,
                 has_events ? "" : ", no events but errors", ", the ease `hosted` as u * u, and ", target_count,
                 " targets:\n", calls});
}

}  // namespace kinecue::test
