// Runs the same work on several threads at once, and on one thread to compare.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

namespace kinecue::test {

inline constexpr std::size_t thread_count = 4;

/// The results of `work(0)`, `work(1)` and so on, each on a thread of its own. The threads start together.
template <class Work>
auto at_once(const Work& work) {
  std::array<decltype(work(std::size_t{0})), thread_count> results{};
  // Not a `std::latch`: under MinGW a thread now and then never woke.
  std::atomic<std::size_t> started = 0;
  std::vector<std::thread> threads;
  for (std::size_t number = 0; number < thread_count; ++number) {
    threads.emplace_back([&, number] {
      ++started;
      while (started < thread_count) std::this_thread::yield();
      results[number] = work(number);
    });
  }
  for (std::thread& thread : threads) thread.join();
  return results;
}

/// The threads go first, so that it is they who meet whatever the library sets up on first use.
template <class Work>
auto expect_same_as_alone(const Work& work) {
  auto results = at_once(work);
  for (std::size_t number = 0; number < thread_count; ++number) {
    EXPECT_EQ(results[number], work(number)) << "thread " << number;
  }
  return results;
}

}  // namespace kinecue::test
