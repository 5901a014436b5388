// The parts that everything else stands on, against simple models of them.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <random>
#include <set>
#include <tuple>
#include <vector>

#include "core/agenda.hpp"
#include "core/clock.hpp"
#include "core/math.hpp"
#include "kinecue/name.hpp"

namespace kinecue::detail {
namespace {

TEST(Time, RoundsToTicksFromEveryUnit) {
  using namespace std::chrono_literals;
  EXPECT_EQ(Time(1.0F / 60).ticks(), 12'000);
  EXPECT_EQ(Time(250ms), Time(0.25));
  EXPECT_EQ(Time(-2).ticks(), -1'440'000);
  EXPECT_EQ(Time(3) - Time(1) + Time(0.5), Time(2.5));
  EXPECT_EQ(Time::forever() - Time(1), Time::forever());
  for (const Time time : {Time(std::nan("")), Time(1e300), Time(1) - Time::forever()}) EXPECT_FALSE(time.is_valid());
}

TEST(Name, AnIdEqualsItsDigits) {
  static_assert(Name(60010010) == Name("60010010") && Name(0) == Name("0") && Name(7) != Name("007"));
  const Name lowest = std::numeric_limits<std::int64_t>::min();
  EXPECT_EQ(lowest, Name("-9223372036854775808"));
  EXPECT_EQ(lowest.to_string(), "-9223372036854775808");
  EXPECT_EQ(Name("a").hash(), 0xaf63dc4c8601ec8cU);
}

TEST(Clock, AThingFallsDueAtTheFirstTickThatReachesIt) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 20'000; ++round) {
    const int direction = round % 2 == 0 ? 1 : -1;
    const Clock clock{1000, 5000,
                      direction * static_cast<double>(1 + random() % 3000) / static_cast<double>(1 + random() % 999)};
    const Ticks time = 5000 + direction * static_cast<Ticks>(1 + random() % 100'000'000);
    const Ticks due = clock.due(time, 1000);
    ASSERT_GE(direction * (clock.local(due) - time), 0);
    ASSERT_LT(direction * (clock.local(due - 1) - time), 0);
  }
  EXPECT_EQ((Clock{0, 0, 0}).due(1, 0), never);
  EXPECT_EQ((Clock{0, 0, 1e-300}).due(1, 0), never);
}

TEST(Agenda, GivesTurnsInOrderOfTimeThenOfCreation) {
  Memory memory(std::pmr::new_delete_resource());
  Agenda agenda(memory);
  std::mt19937_64 random(2);
  std::map<std::uint32_t, Ticks> booked;
  const auto order_of = [](std::uint32_t index) { return std::uint64_t{index} * 7919 % 10'007; };
  Ticks now = 0;
  std::size_t taken = 0;
  for (int round = 0; round < 60; ++round) {
    // Many at one tick, many in one slot of the wheel, and some beyond it.
    const std::uint64_t reach = std::array<std::uint64_t, 4>{3, 9000, 3'000'000, 50'000'000}[random() % 4];
    for (int change = 0; change < 1500; ++change) {
      const auto index = static_cast<std::uint32_t>(random() % 1000);
      booked[index] = change % 9 == 0 ? never : now + static_cast<Ticks>(random() % reach);
      agenda.schedule(Lane::effects, index, booked[index], order_of(index));
    }
    now += static_cast<Ticks>(random() % (2 * reach));
    std::set<std::tuple<Ticks, std::uint64_t, std::uint32_t>> expected;
    for (auto& [index, due] : booked) {
      if (due <= now) expected.emplace(std::exchange(due, never), order_of(index), index);
    }
    for (const auto& [due, order, index] : expected) {
      const std::optional<Agenda::Turn> turn = agenda.take(now);
      ASSERT_TRUE(turn && turn->due == due && turn->index == index) << round;
    }
    ASSERT_FALSE(agenda.take(now));
    taken += expected.size();
  }
  EXPECT_GT(taken, 10'000U);
}

TEST(Clock, ARateOfOneAgreesWithTheScaledRuleButUsesNoDoubles) {
  const Clock unit{1000, 5000, 1};
  const Clock twice{1000, 5000, 2};
  for (const Ticks ticks : {0, 1, 77, 1 << 30}) {
    EXPECT_EQ(unit.local(1000 + 2 * ticks), twice.local(1000 + ticks));
    EXPECT_EQ(unit.due(5000 + 2 * ticks, 1000) - 1000, 2 * (twice.due(5000 + 2 * ticks, 1000) - 1000));
  }
  constexpr Ticks beyond_doubles = (Ticks{1} << 53) + 1;
  EXPECT_EQ(unit.local(1000 + beyond_doubles), 5000 + beyond_doubles);
  EXPECT_EQ(unit.due(5000 + beyond_doubles, 1000), 1000 + beyond_doubles);
}

std::vector<std::uint32_t> take_all(Agenda& agenda, Ticks limit) {
  std::vector<std::uint32_t> taken;
  while (const std::optional<Agenda::Turn> turn = agenda.take(limit)) taken.push_back(turn->index);
  return taken;
}

TEST(Agenda, GivesTheSameOrderFromItsWheelAsFromItsHeaps) {
  constexpr std::uint32_t count = 3000;
  constexpr Ticks start = Ticks{1} << 30;
  std::mt19937 random(4);
  std::vector<std::tuple<Ticks, std::uint64_t, std::uint32_t>> turns;
  for (std::uint32_t index = 0; index < count; ++index) {
    turns.emplace_back(start + static_cast<Ticks>(random() % 4000), std::uint64_t{index} * 7919 % 10'007, index);
  }
  Memory memory(std::pmr::new_delete_resource());
  Agenda agenda(memory);
  const auto book_at = [&](Ticks now) {
    agenda.reset(now);
    for (const auto& [due, order, index] : turns) agenda.schedule(Lane::effects, index, due, order);
    return agenda.counts();
  };
  auto sorted = turns;
  std::ranges::sort(sorted);
  std::vector<std::uint32_t> expected(count);
  std::ranges::transform(sorted, expected.begin(), [](const auto& turn) { return std::get<2>(turn); });

  EXPECT_EQ(book_at(start - ticks_per_second).wheel, count);
  EXPECT_EQ(take_all(agenda, start + 4000), expected);
  EXPECT_EQ(book_at(0).far, count);
  EXPECT_EQ(take_all(agenda, start + 4000), expected);
  EXPECT_GT(book_at(start).late, count / 2);
  EXPECT_EQ(take_all(agenda, start + 4000), expected);
  turns = sorted;
  EXPECT_EQ(book_at(start).in_order, count);
  EXPECT_EQ(take_all(agenda, start + 4000), expected);
}

TEST(Agenda, CancelledTurnsDoNotPileUp) {
  Memory memory(std::pmr::new_delete_resource());
  Agenda agenda(memory);
  for (std::uint32_t round = 0; round < 20'000; ++round) {
    agenda.schedule(Lane::effects, round % 2, ticks_per_second - round, round % 2);
  }
  EXPECT_LT(agenda.counts().wheel, 2000U);
  EXPECT_EQ(take_all(agenda, ticks_per_second), (std::vector<std::uint32_t>{1, 0}));
}

TEST(Memory, OnlyLargeSlabsFromTheDefaultResourceAreAlignedForHugePages) {
  struct Upstream final : std::pmr::memory_resource {
    std::size_t last_alignment = 0;

    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
      return std::pmr::new_delete_resource()->allocate(bytes, last_alignment = alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
      std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
  };
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  Memory usual(std::pmr::new_delete_resource());
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(usual.allocate(2 * huge_page)) % huge_page, cache_line);
  Upstream upstream;
  Memory custom(&upstream);
  custom.reserve(2 * huge_page);
  EXPECT_EQ(upstream.last_alignment, cache_line);
}

TEST(Memory, BlocksAreAlignedAndNeverOverlap) {
  Memory memory(std::pmr::new_delete_resource());
  std::mt19937 random(3);
  std::map<std::byte*, std::pair<std::size_t, std::size_t>> blocks;
  for (int round = 0; round < 5000; ++round) {
    const std::size_t size = 1 + random() % (std::size_t{2} << random() % 15);
    const std::size_t alignment = std::size_t{1} << random() % 7;
    auto* block = static_cast<std::byte*>(memory.allocate(size, alignment));
    ASSERT_EQ(reinterpret_cast<std::uintptr_t>(block) % alignment, 0U);
    std::memset(block, 1, size);
    const auto [place, is_new] = blocks.try_emplace(block, size, alignment);
    ASSERT_TRUE(is_new);
    ASSERT_TRUE(std::next(place) == blocks.end() || block + size <= std::next(place)->first);
    ASSERT_TRUE(place == blocks.begin() || std::prev(place)->first + std::prev(place)->second.first <= block);
    if (round % 2 == 0) continue;
    memory.deallocate(blocks.begin()->first, blocks.begin()->second.first, blocks.begin()->second.second);
    blocks.erase(blocks.begin());
  }
}

TEST(Math, AgreesWithTheStandardLibrary) {
  for (int step = -400; step <= 400; ++step) {
    const double x = step / 97.0;
    EXPECT_NEAR(sine_of_turns(x), std::sin(2 * pi * x), 1e-14);
    EXPECT_NEAR(angle_of(x, 0.7), std::atan2(0.7, x), 1e-14);
    EXPECT_NEAR(power_of_two(9 * x) / std::exp2(9 * x), 1, 1e-14);
    EXPECT_NEAR(power(5 + x, 3 * x) / std::pow(5 + x, 3 * x), 1, 1e-13);
  }
  EXPECT_EQ(power(-2, 3), -8);
  EXPECT_EQ(power(2, 100), 0x1p100);
  EXPECT_TRUE(std::isnan(power(-2, 0.5)));
  EXPECT_TRUE(std::isinf(power(10, 400)));
}

}  // namespace
}  // namespace kinecue::detail
