#include "core/bytes.hpp"

#include "core/random.hpp"

namespace kinecue::detail {

std::uint64_t checksum(std::span<const std::byte> bytes) {
  // Each round maps different sums to different sums, so a change within any one word always changes the result.
  std::uint64_t sum = bytes.size();
  const auto add = [&sum](std::uint64_t word) { sum = std::rotl((sum ^ word) * golden_ratio, 29); };
  for (; bytes.size() >= sizeof sum; bytes = bytes.subspan(sizeof sum)) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data(), sizeof word);
    add(word);
  }
  for (const std::byte byte : bytes) add(std::to_integer<std::uint64_t>(byte));
  return scramble(sum);
}

}  // namespace kinecue::detail
