#include "loader/decode/record.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "defs/scope.hpp"
#include "loader/decode/foreign_keys.hpp"
#include "loader/read/spelling.hpp"

namespace kinecue::detail {

std::optional<std::size_t> FieldList::find(std::string_view key) const {
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::string_view name = names[index];
    if (name.size() == key.size() && name.front() == key.front() && name == key) return index;
  }
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (is_spelling_of(key, names[index])) return index;
  }
  return std::nullopt;
}

bool Record::match(const Member& member) {
  const std::optional<std::size_t> index = list_.find(member.key.text());
  if (!index) return false;
  if (members_[*index] != nullptr && !guessed_[*index]) {
    decoder_
        .error(Code::duplicate_key, member.key, "the key " + quote(list_.names[*index]) + " is written twice",
               "these are two spellings of one key: keep one")
        .related.push_back({members_[*index]->key.place(), "first written here"});
    if (!member.value.is_scalar()) decoder_.note_lost_names();
    return true;
  }
  decoder_.note_spelling(member.key, list_.names[*index]);
  members_[*index] = &member;
  guessed_[*index] = false;
  return true;
}

void Record::guess(std::size_t index, const Member& member) {
  if (members_[index] != nullptr) return;
  members_[index] = &member;
  guessed_[index] = true;
}

void Record::report_unknown(const Member& member) {
  has_unknown_key_ = true;
  const std::string_view key = member.key.text();
  std::vector<std::string_view> absent = list_.names;
  for (std::size_t index = 0; index < absent.size(); ++index) {
    if (members_[index] != nullptr) absent[index] = {};
  }
  std::optional<std::size_t> nearest = nearest_word(key, absent);
  if (!nearest) nearest = nearest_word(key, list_.names);

  std::string hint;
  if (std::optional<KeyAdvice> advice = advice_for_key(list_, member)) {
    hint = std::move(advice->hint);
    if (!advice->field.empty()) guess(index_of(advice->field), member);
    if (advice->names_base) decoder_.note_lost_names();
    names_base_ = names_base_ || advice->names_base;
  } else if (nearest) {
    hint = did_you_mean(list_.names[*nearest]);
    guess(*nearest, member);
  } else {
    const std::optional<std::size_t> lead = first_leading_key();
    std::vector<std::string_view> keys = lead ? std::vector<std::string_view>() : leading_keys_of(every_form);
    const Forms forms = lead ? list_.fields[*lead].on : every_form;
    if (keys.empty()) {
      for (const Field& field : list_.fields) {
        if (field.need != Need::leads && (field.on & forms) != 0) keys.push_back(field.name);
      }
    }
    hint = "it takes " + alternatives(keys);
    // It may be one of the project's own properties, which are not known yet.
    if (!lead && list_.noun == StepFields::noun && (member.value.is_number() || member.value.is_list())) {
      hint += "; " + hint_for_stray_property(key, member.value);
    }
  }
  decoder_.error(Code::unknown_key, member.key, "this " + std::string(list_.noun) + " has no key " + quote(key),
                 std::move(hint));
}

/// The leading key that is written first. A misspelt one counts only if there is no other.
std::optional<std::size_t> Record::first_leading_key() const {
  std::optional<std::size_t> first;
  const auto rank = [&](std::size_t index) { return std::pair<bool, const Member*>(guessed_[index], members_[index]); };
  for (std::size_t index = 0; index < list_.fields.size(); ++index) {
    if (list_.fields[index].need == Need::leads && has(index) && (!first || rank(index) < rank(*first))) first = index;
  }
  return first;
}

std::vector<std::string_view> Record::leading_keys_of(Forms forms) const {
  std::vector<std::string_view> names;
  for (const Field& field : list_.fields) {
    if (field.need == Need::leads && (field.on & forms) != 0) names.push_back(field.name);
  }
  return names;
}

void Record::report_no_leading_key() {
  if (has_unknown_key_) return;
  for (std::size_t index = 0; index < list_.fields.size(); ++index) {
    if (list_.fields[index].need != Need::leads || members_[index] == nullptr) continue;
    decoder_.error(Code::missing_key, map_,
                   quote(list_.names[index]) + " has no value, so this " + std::string(list_.noun) + " does nothing",
                   "write its value after it, or indent the lines that belong to it");
    return;
  }
  std::string hint = "add one of " + alternatives(leading_keys_of(every_form));
  // `scale` is both a property and an option.
  for (const Member& member : map_.members()) {
    if (std::optional<KeyAdvice> advice = advice_for_key(list_, member)) hint = std::move(advice->hint);
  }
  decoder_.error(Code::missing_key, map_, "this " + std::string(list_.noun) + " does not say what to do",
                 std::move(hint));
}

Forms Record::settle_form(Forms together) {
  const std::optional<std::size_t> lead = first_leading_key();
  if (!lead) {
    report_no_leading_key();
    return 0;
  }
  Forms forms = list_.fields[*lead].on;
  Forms written = forms;
  for (std::size_t index = 0; index < list_.fields.size(); ++index) {
    const Field& field = list_.fields[index];
    if (field.need != Need::leads || index == *lead || !has(index)) continue;
    written |= field.on;
    if (((forms | field.on) & ~together) == 0) {
      forms |= field.on;
      continue;
    }
    if (!guessed_[index]) {
      report_clash(list_.names[*lead], field.name,
                   "make each its own " + std::string(list_.noun) + ": in a YAML list, each starts with a dash");
    }
    members_[index] = nullptr;
  }
  keep_to(guessed_[*lead] ? every_form : written, quote(list_.names[*lead]));
  for (std::size_t index = 0; index < list_.fields.size(); ++index) {
    if ((list_.fields[index].on & forms) == 0) members_[index] = nullptr;
  }
  return forms;
}

bool Record::keep_to(Forms forms, std::string_view what) {
  bool fits = true;
  for (std::size_t index = 0; index < list_.fields.size(); ++index) {
    const Field& field = list_.fields[index];
    if (!has(index) || (field.on & forms) != 0) continue;
    if (!guessed_[index]) {
      const std::string leading_keys = alternatives(leading_keys_of(field.on));
      std::string hint = leading_keys.empty() ? "remove it, or change the 'type'" : "it goes with " + leading_keys;
      if (const std::optional<KeyAdvice> advice = advice_for_key(list_, *members_[index])) hint += "; " + advice->hint;
      decoder_.error(Code::conflict, members_[index]->key, quote(field.name) + " does not go with " + std::string(what),
                     std::move(hint));
    }
    members_[index] = nullptr;
    fits = false;
  }
  return fits;
}

void Record::report_missing() {
  if (names_base_) return;
  for (std::size_t index = 0; index < list_.fields.size(); ++index) {
    const Field& field = list_.fields[index];
    if (field.need != Need::required || has(index) || guessed_[index]) continue;
    const Member* empty = members_[index];
    const bool was_removed = empty != nullptr && empty->value.style() == Node::Style::removal;
    decoder_.error(Code::missing_key, was_removed ? empty->value : map_,
                   "this " + std::string(list_.noun) + " has no " + quote(field.name),
                   quote(field.name) + " is required. " + std::string(field.help));
  }
}

void Record::report_clash(std::string_view first, std::string_view second, std::string hint) {
  const auto [earlier, later] = std::minmax({members_[index_of(first)], members_[index_of(second)]});
  if (earlier->key.place().file != later->key.place().file && !later->value.is_cell()) {
    hint = "a patch keeps the keys that it does not name: add '" + std::string(earlier->key.text()) + ": null'";
  }
  decoder_
      .error(Code::conflict, later->key,
             quote(first) + " and " + quote(second) + " cannot go together in one " + std::string(list_.noun),
             std::move(hint))
      .related.push_back({earlier->key.place(), "the other one is here"});
}

const Member* Record::find(std::string_view name) const {
  const std::size_t index = index_of(name);
  return has(index) ? members_[index] : nullptr;
}

bool Record::any_failed(Need need) const {
  for (std::size_t index = 0; failed_.any() && index < list_.fields.size(); ++index) {
    if (failed_[index] && list_.fields[index].need == need) return true;
  }
  return false;
}

}  // namespace kinecue::detail
