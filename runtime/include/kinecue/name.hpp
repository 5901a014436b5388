// Names of tweens, properties, effects, machines, states and events.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>

namespace kinecue {

namespace detail {
template <class Type>
concept EffectId = std::is_enum_v<Type> ||
    (std::integral<Type> && !std::same_as<Type, bool> && !std::same_as<Type, char>);
}

/// A name and its hash. Every call that takes a name takes text; to hash it only once, keep a `Name`:
///
///     constexpr kinecue::Name pop_in = "pop_in";
///
/// It stays good across reloads and worlds, and the loader refuses two names with one hash. Like a `std::string_view`
/// it does not own its text, which must outlive it. No call keeps a name's text once it has returned.
class Name {
 public:
  /// The empty name.
  constexpr Name() = default;
  constexpr Name(std::string_view text)
      : hash_(hash_of(text)), text_(text.empty() ? "" : text.data()), size_or_id_(text.size()) {}
  constexpr Name(const char* text) : Name(text != nullptr ? std::string_view(text) : std::string_view()) {}
  Name(const std::string& text) : Name(std::string_view(text)) {}

  /// An effect's id, as an integer or an enumerator. `Name(7)` equals `Name("7")`.
  template <detail::EffectId Id>
  constexpr Name(Id id) : text_(nullptr), size_or_id_(static_cast<std::uint64_t>(id)) {
    const bool negative = static_cast<std::int64_t>(size_or_id_) < 0;
    std::array<char, 20> digits{};
    std::size_t first = digits.size();
    for (std::uint64_t rest = negative ? 0 - size_or_id_ : size_or_id_; rest != 0 || first == digits.size();
         rest /= 10) {
      digits[--first] = static_cast<char>('0' + rest % 10);
    }
    if (negative) digits[--first] = '-';
    hash_ = hash_of({digits.data() + first, digits.size() - first});
  }

  /// 64-bit FNV-1a of the text. It is part of the snapshot format, and will not change.
  constexpr std::uint64_t hash() const { return hash_; }
  constexpr bool empty() const { return hash_ == hash_of({}); }

  /// The text it was made from; empty if it was made from an id.
  constexpr std::string_view text() const {
    return text_ != nullptr ? std::string_view(text_, static_cast<std::size_t>(size_or_id_)) : std::string_view();
  }

  /// The text, or the id's digits.
  std::string to_string() const {
    return text_ != nullptr ? std::string(text()) : std::to_string(static_cast<std::int64_t>(size_or_id_));
  }

  friend constexpr bool operator==(Name left, Name right) { return left.hash_ == right.hash_; }

 private:
  static constexpr std::uint64_t hash_of(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return hash;
  }

  std::uint64_t hash_ = hash_of({});
  const char* text_ = "";
  std::uint64_t size_or_id_ = 0;
};

}  // namespace kinecue

template <>
struct std::hash<kinecue::Name> {
  std::size_t operator()(kinecue::Name name) const noexcept { return static_cast<std::size_t>(name.hash()); }
};
