// Little-endian writing and checked reading, for snapshots.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "core/memory.hpp"
#include "core/ticks.hpp"
#include "kinecue/handles.hpp"

namespace kinecue::detail {

static_assert(std::endian::native == std::endian::little, "Snapshots are written as the CPU holds its numbers");

/// It is the same on every platform. It detects accidental damage, but not deliberate changes.
std::uint64_t checksum(std::span<const std::byte> bytes);

class Writer {
 public:
  /// `for_hash` tells the systems to leave out what may differ between equal simulations.
  Writer(Vector<std::byte>& buffer, bool for_hash) : buffer_(buffer), for_hash_(for_hash) {}

  bool for_hash() const { return for_hash_; }
  std::span<const std::byte> written() const { return {buffer_.data(), size_}; }

  void u8(std::uint8_t number) { put(number); }
  void u32(std::uint32_t number) { put(number); }
  void u64(std::uint64_t number) { put(number); }
  void i64(std::int64_t number) { put(number); }
  void f32(float number) { put(number); }
  void f64(double number) { put(number); }
  void boolean(bool truth) { u8(truth ? 1 : 0); }
  void count(std::size_t number) { u32(static_cast<std::uint32_t>(number)); }

  template <class Enum>
  void choice(Enum value) {
    u8(static_cast<std::uint8_t>(value));
  }

  template <class Kind>
  void handle(Handle<Kind> value) {
    u32(value.index);
    u32(value.generation);
  }

  /// The length, then the bytes.
  void blob(std::span<const std::byte> bytes) {
    count(bytes.size());
    std::ranges::copy(bytes, extend(bytes.size()));
  }
  void text(std::string_view letters) { blob(std::as_bytes(std::span(letters))); }

 private:
  template <class T>
  void put(T number) {
    std::memcpy(extend(sizeof number), &number, sizeof number);
  }

  std::byte* extend(std::size_t bytes) {
    if (size_ + bytes > buffer_.size()) buffer_.resize(2 * (size_ + bytes));
    size_ += bytes;
    return buffer_.data() + (size_ - bytes);
  }

  Vector<std::byte>& buffer_;
  std::size_t size_ = 0;
  bool for_hash_;
};

/// After its first failure every read gives zero, so a caller checks once at the end, and before it indexes anything.
class Reader {
 public:
  explicit Reader(std::span<const std::byte> bytes) : rest_(bytes) {}

  bool ok() const { return failure_ == nullptr; }
  bool at_end() const { return rest_.empty(); }
  /// The first failure's reason.
  const char* failure() const { return failure_; }

  /// Fails for this reason unless the condition holds. Returns `ok()`.
  bool require(bool condition, const char* reason) {
    if (!condition && ok()) {
      failure_ = reason;
      rest_ = {};
    }
    return ok();
  }

  std::uint8_t u8() { return take<std::uint8_t>(); }
  std::uint32_t u32() { return take<std::uint32_t>(); }
  std::uint64_t u64() { return take<std::uint64_t>(); }
  std::int64_t i64() { return take<std::int64_t>(); }
  float f32() { return take<float>(); }
  double f64() { return take<double>(); }
  bool boolean() { return within<std::uint8_t>(u8(), 0, 1) != 0; }

  Ticks ticks(Ticks least = -never, Ticks most = never) { return within(i64(), least, most); }
  double f64(double least, double most) { return within(f64(), least, most); }

  /// A number of items, each of at least `item_size` bytes: never more than the rest could hold.
  std::uint32_t count(std::size_t item_size = 1) {
    const std::uint32_t number = u32();
    return require(number <= rest_.size() / item_size, "a list is longer than the snapshot") ? number : 0;
  }

  template <class Enum>
  Enum choice(Enum last) {
    return static_cast<Enum>(within<std::uint8_t>(u8(), 0, static_cast<std::uint8_t>(last)));
  }

  template <class HandleType>
  HandleType handle() {
    const std::uint32_t index = u32();
    return {index, u32()};
  }

  /// These two point into the snapshot.
  std::span<const std::byte> blob() { return take_bytes(count()); }
  std::string_view text() {
    const std::span<const std::byte> bytes = blob();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }

 private:
  template <class T>
  T within(T number, T least, T most) {
    return require(number >= least && number <= most, "a number is out of range") ? number : least;
  }

  std::span<const std::byte> take_bytes(std::size_t size) {
    const std::span<const std::byte> bytes = rest_.first(size);
    rest_ = rest_.subspan(size);
    return bytes;
  }

  template <class T>
  T take() {
    T number{};
    if (require(rest_.size() >= sizeof number, "it ends too soon")) {
      std::memcpy(&number, take_bytes(sizeof number).data(), sizeof number);
    }
    return number;
  }

  std::span<const std::byte> rest_;
  const char* failure_ = nullptr;
};

}  // namespace kinecue::detail
