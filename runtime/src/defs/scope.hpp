// The names of one kind: defining them once, finding them, and suggesting one for a near miss.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/name_map.hpp"
#include "core/report.hpp"
#include "defs/word.hpp"

namespace kinecue::detail {

/// Whether `written` is one edit or swap away from `name`, or two from eight letters up.
bool is_near_miss(std::string_view written, std::string_view name);

/// "did you mean 'name'?", or nothing for an empty name.
std::string did_you_mean(std::string_view name);

/// It borrows the text of its names. Its const calls may be made from several threads.
class Scope {
 public:
  /// `kind` goes into messages: "there is no <kind> named ...". In an `incomplete` scope an unknown name is a silent
  /// error, because its definition may be in what could not be read.
  explicit Scope(std::string_view kind, bool incomplete = false);
  Scope(Scope&& other) noexcept;
  Scope& operator=(Scope&& other) noexcept;
  ~Scope();

  void reserve(std::size_t count);

  /// Reports a name that is already defined, or whose hash is another name's, and returns false. A name with no place
  /// is a built-in. An empty name, which the decoder has reported, is passed over.
  bool define(WordView name, std::uint32_t index, Report& report);

  /// The index given to `define`, or `none`.
  std::uint32_t find(Name name) const;

  /// As `find`, but reports an unknown name, with a suggestion.
  std::uint32_t resolve(WordView name, Report& report) const;

  /// The nearest name that `written` is a near miss of, or nothing.
  std::string_view nearest(std::string_view written) const;

  /// In the order defined.
  std::vector<std::string_view> names() const;

 private:
  struct Entry {
    WordView name;
    std::uint32_t index;
  };
  struct Suggester;

  std::string_view kind_;
  bool incomplete_;
  std::vector<Entry> entries_;
  NameMap map_;
  std::unique_ptr<Suggester> suggester_;
};

}  // namespace kinecue::detail
