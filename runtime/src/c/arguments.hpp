// The options and the lists of one C call, checked and converted.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <span>

#include "c/growth.hpp"
#include "c/worlds.hpp"

namespace kinecue::detail::c {

/// It lives on the stack, because a callback may make another call while this one is still using its lists. Ordinary
/// lists take no allocation.
class Arguments {
 public:
  /// The name of the call, or of its options, is the subject of any error.
  Arguments(CWorld& world, const char* subject) : world_(world), subject_(subject) {}

  /// False once it has reported an error. What it gave is then empty, and the call must do nothing.
  explicit operator bool() const { return is_fine_; }

  template <class Struct>
  Struct take(const Struct* given) {
    const std::optional<Struct> options = take_struct(given);
    if (!options) is_fine_ = world_.refuse(subject_, struct_fault);
    return options.value_or(Struct{});
  }

  template <class Item>
  auto list(const Item* items, std::size_t count) {
    if ((items == nullptr && count != 0) || count > longest_list) {
      is_fine_ = world_.refuse(subject_, "has a list that is NULL, or longer than 1,000,000");
      count = 0;
    }
    return convert(std::span(items, count), [](const Item& item) { return from_c(item); });
  }

  /// The other way, for a callback.
  std::span<const kinecue_number> numbers(std::span<const Number> given) {
    return convert(given, [this](const Number& number) {
      const std::string_view name = number.name.text();
      char* const text = allocator().allocate_object<char>(name.size() + 1);
      *std::ranges::copy(name, text).out = '\0';
      return kinecue_number{text, number.value};
    });
  }

 private:
  static constexpr std::size_t longest_list = 1'000'000;

  std::pmr::polymorphic_allocator<> allocator() { return &memory_; }

  template <class Item, class Convert, class Result = std::invoke_result_t<Convert, const Item&>>
  std::span<const Result> convert(std::span<const Item> items, const Convert& convert_one) {
    if (items.empty()) return {};
    auto* const results = allocator().allocate_object<Result>(items.size());
    for (std::size_t at = 0; at < items.size(); ++at) std::construct_at(results + at, convert_one(items[at]));
    return {results, items.size()};
  }

  CWorld& world_;
  const char* subject_;
  bool is_fine_ = true;
  std::array<std::byte, 1024> room_;
  std::pmr::monotonic_buffer_resource memory_{room_.data(), room_.size()};
};

}  // namespace kinecue::detail::c
