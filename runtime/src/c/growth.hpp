// Passing structs to and from a caller whose header may be older or newer than this library.
//
// A struct grows only by fields that lie past its last `sizeof`, and for which zero keeps the old behaviour.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace kinecue::detail::c {

/// This catches a size that was never set, and the size of a pointer given by mistake.
constexpr bool is_struct_size(std::size_t size) { return size > sizeof(void*) && size <= 4096; }

template <class Item>
constexpr bool is_item_size(std::size_t size) {
  return is_struct_size(size) && size % alignof(Item) == 0;
}

inline constexpr std::string_view struct_fault = "has a wrong `struct_size`, or sets a field of a later release";

/// The caller's struct, with zeros for the fields that it lacks. Nothing if it has a `struct_fault`.
template <class Struct>
std::optional<Struct> take_struct(const Struct* given) {
  Struct own{};
  if (given == nullptr) return own;
  std::size_t size = 0;
  std::memcpy(&size, given, sizeof size);
  if (!is_struct_size(size)) return std::nullopt;
  const std::span bytes(reinterpret_cast<const std::byte*>(given), size);
  const std::size_t known = std::min(size, sizeof own);
  if (std::ranges::any_of(bytes.subspan(known), [](std::byte byte) { return byte != std::byte{0}; })) {
    return std::nullopt;
  }
  std::memcpy(&own, given, known);
  return own;
}

/// Fills as much of the caller's struct as it has, and with zeros what this release lacks.
template <class Struct>
bool give_struct(Struct own, Struct* into) {
  if (into == nullptr) return false;
  std::memcpy(&own.struct_size, into, sizeof own.struct_size);
  if (!is_struct_size(own.struct_size)) return false;
  std::memset(into, 0, own.struct_size);
  std::memcpy(into, &own, std::min(own.struct_size, sizeof own));
  return true;
}

/// The items as an array of the caller's structs, each of `size` bytes. It may lie in `room`.
template <class Item>
const Item* give_array(const std::vector<Item>& items, std::size_t size, std::vector<std::byte>& room) {
  if (size == sizeof(Item)) return items.data();
  room.assign(items.size() * size, std::byte{0});
  for (std::size_t index = 0; index < items.size(); ++index) {
    std::memcpy(room.data() + index * size, &items[index], std::min(size, sizeof(Item)));
  }
  return reinterpret_cast<const Item*>(room.data());
}

/// Converts as many of the items as fit into the caller's array, and returns how many there are.
template <class Items, class Item, class Convert>
std::size_t give_list(const Items& items, Item* into, std::size_t capacity, const Convert& convert) {
  if (into != nullptr) std::ranges::transform(std::span(items).first(std::min(items.size(), capacity)), into, convert);
  return items.size();
}

}  // namespace kinecue::detail::c
