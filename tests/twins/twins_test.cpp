// Random calls on twin worlds, which must agree in every value, event and hash.
//
//   KINECUE_SEEDS       how many seeds to try
//   KINECUE_FIRST_SEED  the first of them
//   KINECUE_FAILURES    how many failures of each twin to explain before it is given up; 1 by default
//   KINECUE_ECHO        if 1, prints the data and each call before it is made, for a seed that crashes
#include <gtest/gtest.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "twins/report.hpp"

namespace kinecue::test {
namespace {

/// Loading a project costs more than playing a script.
constexpr std::uint64_t seeds_per_project = 16;

// A few seconds either way: an unoptimised library under the sanitizers is about forty times as slow.
#ifdef NDEBUG
constexpr std::uint64_t default_seeds = 128;
#else
constexpr std::uint64_t default_seeds = 5;
#endif

std::uint64_t setting(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::strtoull(text, nullptr, 10) : otherwise;
}

std::array<char, 160> last_words{};

void say_last_words(int signal) {
  std::fputs(last_words.data(), stderr);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void name_the_seed_on_a_crash() {
  for (const int signal : {SIGABRT, SIGSEGV, SIGILL, SIGFPE}) {
    // A sanitizer's own report says more.
    const auto before = std::signal(signal, say_last_words);
    if (before != SIG_DFL) std::signal(signal, before);
  }
}

Record run(const Trial& trial, std::size_t twin, bool echoes) {
  std::snprintf(last_words.data(), last_words.size(),
                "Twin \"%s\", KINECUE_FIRST_SEED=%llu KINECUE_SEEDS=1 KINECUE_ECHO=1\n", twin_names[twin],
                static_cast<unsigned long long>(trial.seed));
  if (echoes) std::fputs(last_words.data(), stderr);
  Record record{.has_words = echoes, .echoes = echoes};
  play_twin(trial, static_cast<Twin>(twin), record);
  return record;
}

void echo(const Project& project) {
  for (std::size_t version = 0; version < project.size(); ++version) {
    std::fputs(joined({"# version", version, "\n", project[version].text()}).c_str(), stderr);
  }
}

TEST(Twins, AgreeInEveryValueEventAndHash) {
  const std::uint64_t first = setting("KINECUE_FIRST_SEED", 0);
  const std::uint64_t end = first + setting("KINECUE_SEEDS", default_seeds);
  const std::uint64_t most_failures = setting("KINECUE_FAILURES", 1);
  const bool echoes = setting("KINECUE_ECHO", 0) != 0;
  name_the_seed_on_a_crash();

  Project project;
  std::array<std::uint64_t, twin_names.size()> failures{};
  for (std::uint64_t seed = first; seed < end; ++seed) {
    if (seed == first || seed % seeds_per_project == 0) {
      project = random_project(seed / seeds_per_project);
      if (echoes) echo(project);
      for (const Version& version : project) ASSERT_NE(version.library, nullptr) << "seed " << seed;
    }
    const Trial trial{project, seed, random_script(seed)};
    const Record plain = run(trial, 0, echoes);
    for (std::size_t number = 0; number < twin_names.size(); ++number) {
      const auto twin = static_cast<Twin>(number);
      if (failures[number] == most_failures) continue;
      if (!has_failed(twin, twin == Twin::plain ? plain : run(trial, number, echoes), plain)) continue;
      ++failures[number];
      ADD_FAILURE() << explain_failure(trial, twin);
    }
  }
}

}  // namespace
}  // namespace kinecue::test
