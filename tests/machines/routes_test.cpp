// A route gives what the interpreter gives, and is really taken.
#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "kinecue/inspect.hpp"
#include "library/tables.hpp"
#include "random_chart.hpp"
#include "rig.hpp"
#include "world/systems.hpp"

namespace kinecue::test {
namespace {

/// Two machines of one project. The second has lost its routes.
class Pair {
 public:
  explicit Pair(const std::string& project, EventMask events = EventMask::all())
      : fast(make_library(project), {.events = events}), plain(without_routes(project), {.events = events}) {
    for (Rig* rig : {&fast, &plain}) {
      rig->machines.set_guard("sees", [count = 0](const HostCall& /*call*/) mutable { return ++count % 3 == 0; });
      rig->start();
    }
  }

  /// Whether a route did all of it. The interpreter always leaves a machine's routes disabled.
  bool send(Name event, List<Number> with = {}) {
    EXPECT_EQ(fast.send(event, with), plain.send(event, with));
    const bool is_routed = detail::Systems::of(fast.world).machines.find(fast.machine)->routes != nullptr;
    EXPECT_EQ(fast.world.save(), plain.world.save()) << fast.trace() << "\nis not\n" << plain.trace();
    EXPECT_EQ(inspect::last_row(fast.world, fast.machine), inspect::last_row(plain.world, plain.machine));
    for (Rig* rig : {&fast, &plain}) rig->advance(0.03);
    EXPECT_EQ(fast.trace(), plain.trace());
    return is_routed;
  }

  Rig fast;
  Rig plain;

 private:
  // The charts are not const objects, and nothing else shares the library.
  static std::shared_ptr<const Library> without_routes(const std::string& project) {
    auto library = make_library(project);
    if (library == nullptr) return library;
    const_cast<detail::machines::Chart&>(*detail::Tables::of(*library).charts.find("m")).routes.table.clear();
    return library;
  }
};

/// Machines that are rich in guards, assignments and `any` rows, and now and then have something that no route can do.
class BusyProject {
 public:
  explicit BusyProject(std::uint32_t seed) : random_(seed) {}

  std::string text() {
    std::string inner = machine({"a", "b", "c"}, "");
    std::string outer = machine({"a", "b", "c", "d", "d1", "d2", "u", "u/b"},
                                ", d: {states: {d1: " + state() + ", d2: {}}}, u: {use: inner, with: {z: x}}");
    inner.insert(0, "variables: {x: 1, y: 2, z: 3, up: false}, ");
    outer.insert(0, "variables: {x: 1, y: -2, up: true}, ");
    return "{host: {guards: [sees]}, machines: {inner: {" + inner + "},\nm: {" + outer + "}}}";
  }

 private:
  bool one_in(std::uint32_t odds) { return random_() % odds == 0; }
  std::string pick(const std::vector<std::string>& items) { return items[random_() % items.size()]; }

  /// Replaces each `N` by a number, each `B` by a condition and each `S` by a state, from the left.
  std::string fill(const std::string& pattern, int depth) {
    std::string text;
    for (const char letter : pattern) {
      text += letter == 'N'   ? number(depth - 1)
              : letter == 'B' ? condition(depth - 1)
              : letter == 'S' ? pick({"a", "b", "c"})
                              : std::string(1, letter);
    }
    return text;
  }

  std::string number(int depth) {
    if (depth <= 0 || one_in(3)) return pick({"x", "x", "y", "y", "0", "1", "0.1", "1e200", "event.n", "event.absent"});
    if (one_in(10)) return fill(pick({"random()", "time_in(S)", "N % 3", "self.scale.x"}), depth);
    return fill(pick({"(N + N)", "(N - N)", "N * N", "N / N", "-(N)", "min(N, N)", "max(N, N)", "clamp(N, -5, 5)"}),
                depth);
  }

  std::string condition(int depth) {
    if (depth <= 0 || one_in(6)) return fill(one_in(20) ? "sees" : pick({"up", "up", "in(S)", "true", "false"}), depth);
    return fill(pick({"N < N", "N <= N", "N > N", "N >= N", "N == N", "N != N", "(B and B)", "(B or B)", "(not B)",
                      "(B) == (B)"}),
                depth);
  }

  std::string actions(int depth = 1) {
    std::string list = "[";
    for (auto left = random_() % 3; left > 0; --left) {
      if (depth > 0 && one_in(5)) {
        list += fill("{if: 'B', then: ", 3);
        list += actions(0) + ", else: ";
        list += actions(0) + "}, ";
      } else if (one_in(25)) {
        list += "{raise: e3}, ";
      } else {
        list += fill(pick({"{set: {x: 'N'}}, ", "{set: {y: 'N', x: x + 1}}, ", "{set: {up: 'B'}}, ", "{set: {y: 2}}, ",
                           "{emit: did}, ", "{emit: told, with: {what: 'N'}}, "}),
                     4);
      }
    }
    return list + "]";
  }

  std::string state() {
    const std::string enter = actions();
    return "{enter: " + enter + ", exit: " + actions() + "}";
  }

  std::string row(const std::vector<std::string>& states) {
    const bool is_any = one_in(4);
    std::string text = "{from: " + (is_any ? "any" : pick(states));
    if (one_in(8)) {
      // The row makes its own guard false, so few of these go round.
      return text + ", if: up and x > y, do: {set: {up: false}}, to: " + pick(states) + "},\n";
    }
    text += !is_any && one_in(20) ? ", after: 0.1" : ", event: " + pick({"e0", "e1", "e2", "[e0, e2.hard]", "'*'"});
    if (!one_in(3)) text += fill(", if: 'B'", 4);
    if (!one_in(4)) text += ", to: " + pick(states);
    if (one_in(5)) text += ", reenter: true";
    if (one_in(10)) text += ", cooldown: 0.1";
    return text + ", do: " + actions() + "},\n";
  }

  std::string machine(const std::vector<std::string>& states, const std::string& more_states) {
    std::string text = "states: {c: {}, a: " + state();
    text += ", b: " + state() + more_states + "}, transitions: [";
    for (std::size_t left = 3 * states.size(); left > 0; --left) text += row(states);
    return text + "]";
  }

  std::mt19937 random_;
};

TEST(Routes, AgreeWithTheInterpreterOnGuardsAssignmentsAndCopies) {
  int routed = 0;
  int interpreted = 0;
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    const std::string project = BusyProject(seed).text();
    const EventMask masks[] = {
        EventMask::all(), {EventType::emitted}, EventMask::all().without(EventType::state_exited)};
    Pair pair(project, masks[seed % 3]);
    for (Rig* rig : {&pair.fast, &pair.plain}) rig->world.set_time_scale(seed % 2 == 0 ? 1 : 0.3);
    std::mt19937 random(seed);
    for (int step = 0; step < 60; ++step) {
      const Name events[] = {"e0", "e1", "e2", "e2.hard", "e2.soft"};
      const Name event = events[random() % 5];
      const bool is_routed = step % 2 == 0 ? pair.send(event) : pair.send(event, {{"n", step % 7 - 3}});
      ++(is_routed ? routed : interpreted);
      ASSERT_FALSE(HasFailure()) << "step " << step << " of\n" << project;
    }
  }
  EXPECT_GT(routed, 400);
  EXPECT_GT(interpreted, 400);
}

TEST(Routes, FireTheRowsThatAListenerHearsAndListeningChangesNothing) {
  int routed = 0;
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    const std::string project = BusyProject(seed).text();
    Pair unheard(project);
    Pair heard(project);
    std::vector<std::optional<std::size_t>> rows[2];
    Rig* const rigs[] = {&heard.fast, &heard.plain};
    std::mt19937 random(seed);
    for (int step = 0; step < 50; ++step) {
      // By then the machine has routes, which it must leave.
      for (std::size_t rig = 0; step == 10 && rig < 2; ++rig) {
        inspect::listen_to_rows(rigs[rig]->world,
                                [&rows, rig](const inspect::Firing& firing) { rows[rig].push_back(firing.row); });
      }
      const std::string event = "e" + std::to_string(random() % 3);
      const std::size_t heard_before = rows[0].size();
      const bool is_finished = heard.fast.machines.is_finished(heard.fast.machine);
      routed += unheard.send(event) && step >= 10 ? 1 : 0;
      heard.send(event);
      ASSERT_EQ(heard.fast.world.save(), unheard.fast.world.save()) << project;
      ASSERT_EQ(heard.fast.world.hash(), unheard.fast.world.hash());
      ASSERT_EQ(rows[0], rows[1]) << project;
      ASSERT_EQ(rows[0].size() > heard_before, step >= 10 && !is_finished);
      std::optional<std::size_t> last;
      for (std::size_t at = heard_before; at < rows[0].size(); ++at) last = rows[0][at] ? rows[0][at] : last;
      ASSERT_TRUE(!last || last == inspect::last_row(unheard.fast.world, unheard.fast.machine)) << project;
    }
  }
  EXPECT_GT(routed, 100);
}

TEST(Routes, AgreeWithTheInterpreterOnDeepChartsWithHistory) {
  int routed = 0;
  for (std::uint32_t seed = 300; seed < 324; ++seed) {
    const RandomChart chart(seed, {.parallel = false, .lively = seed % 2 == 0});
    Pair pair(project_of(chart.text(), "host: {guards: [sees]}"));
    std::mt19937 random(seed);
    for (int step = 0; step < 50; ++step) {
      routed += pair.send("e" + std::to_string(random() % RandomChart::event_count)) ? 1 : 0;
      ASSERT_FALSE(HasFailure()) << "step " << step << " of\n" << chart.text();
    }
  }
  EXPECT_GT(routed, 400);
}

TEST(Routes, TakeAnOrdinaryHitAndHandOverOnlyTheDeath) {
  Pair pair(
      project_of(R"(events: {hit: [damage]}, variables: {hp: 3}, states: {idle: {}, hurt: {}, dead: {type: final}},
      transitions: [{from: any, event: hit, do: {set: {hp: hp - event.damage}}}, {from: any, if: hp <= 0, to: dead},
                    {from: idle, event: hit, if: hp < 2, to: hurt, do: {emit: ouch, with: {left: hp}}}])",
                 "host: {guards: [sees]}"));
  EXPECT_TRUE(pair.send("hit", {{"damage", 1}}));
  EXPECT_TRUE(pair.send("hit", {{"damage", 1}}));
  EXPECT_EQ(pair.fast.states(), "hurt");
  EXPECT_FALSE(pair.send("hit", {{"damage", 1}}));
  EXPECT_EQ(pair.fast.states(), "dead");
}

TEST(Routes, CountTheirOwnRowInARunawayThatFollows) {
  Pair pair(project_of(R"(variables: {n: 0}, states: [a, b, c], transitions: [{from: a, event: go, to: b},
      {from: b, if: n >= 0, to: c, do: {set: {n: n + 1}}}, {from: c, if: n >= 0, to: b, do: {set: {n: n + 1}}}])",
                       "host: {guards: [sees]}"));
  pair.send("go");
  EXPECT_EQ(pair.fast.get("n"), 999);
}

TEST(Routes, LeaveEventsThatShareAnIndexToTheInterpreter) {
  constexpr int event_count = 300;
  std::string machine = "variables: {sum: 0}, states: [a], transitions: [";
  for (int event = 0; event < event_count; ++event) {
    machine +=
        "{from: a, event: e" + std::to_string(event) + ", do: {set: {sum: sum + " + std::to_string(event) + "}}},";
  }
  Pair pair(project_of(machine + "]", "host: {guards: [sees]}"));
  int routed = 0;
  for (int event = 0; event < event_count; ++event) routed += pair.send("e" + std::to_string(event)) ? 1 : 0;
  EXPECT_GT(routed, 0);
  EXPECT_LT(routed, event_count);
}

}  // namespace
}  // namespace kinecue::test
