// One map of a file, with its keys matched to the fields of a table.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/assert.hpp"
#include "defs/field.hpp"
#include "loader/decode/decoder.hpp"

namespace kinecue::detail {

/// A table's fields, in its order.
struct FieldList {
  std::string_view noun;
  std::vector<Field> fields;
  std::vector<std::string_view> names;

  /// The field that the key spells, in any style.
  std::optional<std::size_t> find(std::string_view key) const;
};

template <class Table>
const FieldList& field_list() {
  static const FieldList list = [] {
    FieldList found{Table::noun, {}, {}};
    const auto collect = [&](const Field& field, const auto& /*member*/, const auto& /*type*/) {
      found.fields.push_back(field);
      found.names.push_back(field.name);
    };
    const typename Table::Def def{};
    Table::describe(collect, def);
    return found;
  }();
  return list;
}

/// A key whose value is null counts as absent. A misspelt key is reported and then stands for the field that it nearly
/// spells (a guess), so that the field is not also reported as missing, and the names under it are still defined.
///
/// Some maps have several forms, and a leading key says which: a step has `to` or `wait`, an action `play` or `emit`.
class Record {
 public:
  Record(Decoder& decoder, const Node& map, const FieldList& list) : decoder_(decoder), map_(map), list_(list) {
    KINECUE_ASSERT(list.fields.size() <= most_fields);
  }

  /// Matches every key. One that is not a field is reported as unknown, unless `claims(member)` returns true.
  template <class Claims>
  void match_keys(const Claims& claims) {
    std::vector<const Member*> unknown;
    for (const Member& member : map_.members()) {
      if (!match(member) && !claims(member)) unknown.push_back(&member);
    }
    for (const Member* member : unknown) report_unknown(*member);
  }
  void match_keys() {
    match_keys([](const Member& /*member*/) { return false; });
  }

  /// False if the member's key does not spell a field.
  bool match(const Member& member);
  /// Lets a misspelt key, which has been reported, stand for a field that has no key of its own.
  void guess(std::size_t index, const Member& member);

  /// The forms that its leading keys select, or 0 if it has none. Only the forms in `together` may be combined. Reports
  /// a missing leading key, leading keys that clash, and fields that belong to other forms.
  Forms settle_form(Forms together);
  /// Reports and drops the keys that these forms do not take: "'x' does not go with <what>". False if there are any.
  bool keep_to(Forms forms, std::string_view what);
  /// Reports the required fields that it lacks.
  void report_missing();
  /// Reports that two of its keys cannot go together, at the later one.
  void report_clash(std::string_view first, std::string_view second, std::string hint);

  /// Calls `read(value, member, type)` for each field that it has, in the table's order.
  template <class Table, class Read>
  void visit(typename Table::Def& def, const Read& read) {
    std::size_t next = 0;
    const auto visit_field = [&](const Field& field, auto& member, const auto& type) {
      const std::size_t index = next++;
      if (!has(index)) return;
      const Node& value = members_[index]->value;
      const Decoder::Subject subject(decoder_, field.name, guessed_[index] ? &value : nullptr);
      failed_[index] = !read(value, member, type);
    };
    Table::describe(visit_field, def);
  }

  /// The field's key and value, or null if it is absent.
  const Member* find(std::string_view name) const;
  /// Whether the field is there but could not be read.
  bool failed(std::string_view name) const { return failed_[index_of(name)]; }
  bool any_failed(Need need) const;

 private:
  static constexpr std::size_t most_fields = 56;

  bool has(std::size_t index) const { return members_[index] != nullptr && !members_[index]->value.is_null(); }
  std::size_t index_of(std::string_view name) const {
    const std::optional<std::size_t> index = list_.find(name);
    KINECUE_ASSERT(index.has_value());
    return *index;
  }
  std::optional<std::size_t> first_leading_key() const;
  std::vector<std::string_view> leading_keys_of(Forms forms) const;
  void report_no_leading_key();
  void report_unknown(const Member& member);

  Decoder& decoder_;
  const Node& map_;
  const FieldList& list_;
  // Indexed like the fields of `list_`.
  std::array<const Member*, most_fields> members_{};
  std::bitset<most_fields> guessed_;
  std::bitset<most_fields> failed_;
  bool has_unknown_key_ = false;
  /// It has a key that was meant as `extends`.
  bool names_base_ = false;
};

}  // namespace kinecue::detail
