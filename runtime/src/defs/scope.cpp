#include "defs/scope.hpp"

#include <mutex>
#include <utility>

#include "defs/foreign_names.hpp"
#include "defs/near_miss.hpp"

namespace kinecue::detail {
namespace {

/// Up to this many names are compared one by one.
constexpr std::size_t few_names = 64;

std::string hint_for_foreign_name(std::string_view kind, std::string_view written) {
  if (kind == "property") return hint_for_foreign_property(written);
  return kind == "ease" ? hint_for_foreign_ease(written) : "";
}

}  // namespace

/// Valid data never asks for a suggestion, so the index is built at the first one.
struct Scope::Suggester {
  std::mutex mutex;
  NearMissIndex index;
};

bool is_near_miss(std::string_view written, std::string_view name) { return near_miss_edits(written, name) != 0; }

std::string did_you_mean(std::string_view name) { return name.empty() ? "" : "did you mean " + quote(name) + "?"; }

Scope::Scope(std::string_view kind, bool incomplete) : kind_(kind), incomplete_(incomplete) {}
Scope::Scope(Scope&& other) noexcept = default;
Scope& Scope::operator=(Scope&& other) noexcept = default;
Scope::~Scope() = default;

void Scope::reserve(std::size_t count) {
  entries_.reserve(count);
  map_.reserve(count);
}

bool Scope::define(WordView name, std::uint32_t index, Report& report) {
  if (name.empty()) return false;
  const std::uint32_t earlier = map_.insert(Name(name.text).hash(), static_cast<std::uint32_t>(entries_.size()));
  if (earlier == none) {
    entries_.push_back({name, index});
    if (entries_.size() > few_names && !suggester_) suggester_ = std::make_unique<Suggester>();
    return true;
  }

  const WordView first = entries_[earlier].name;
  const bool has_place = first.place.file != Place::no_file;
  std::string message = "the " + std::string(kind_) + " " + quote(name.text);
  if (first.text != name.text) {
    message += " has the same hash as " + quote(first.text) + ", so the two cannot be told apart";
  } else {
    message += has_place ? " is defined twice" : " is already defined";
  }
  std::string hint = has_place ? "rename or remove one of the two" : "choose another name";
  const bool takes_patches = kind_ == "tween" || kind_ == "effect" || kind_ == "machine" || kind_ == "ease";
  if (has_place && takes_patches && first.place.file != name.place.file) hint += "; to change the other, use 'patch'";
  Problem& problem = report.add(Code::duplicate_name, name.place, std::move(message), std::move(hint));
  if (has_place) problem.related.push_back({first.place, "first defined here"});
  return false;
}

std::uint32_t Scope::find(Name name) const {
  const std::uint32_t entry = map_.find(name.hash());
  return entry == none ? none : entries_[entry].index;
}

std::uint32_t Scope::resolve(WordView name, Report& report) const {
  const std::uint32_t index = find(name.text);
  if (index != none) return index;
  if (incomplete_) {
    report.add_silent_error();
  } else {
    const std::string hint = hint_for_foreign_name(kind_, name.text);
    report.add(Code::unknown_name, name.place, "there is no " + std::string(kind_) + " named " + quote(name.text),
               hint.empty() ? did_you_mean(nearest(name.text)) : hint);
  }
  return none;
}

std::vector<std::string_view> Scope::names() const {
  std::vector<std::string_view> all;
  all.reserve(entries_.size());
  for (const Entry& entry : entries_) all.push_back(entry.name.text);
  return all;
}

std::string_view Scope::nearest(std::string_view written) const {
  std::string_view best;
  std::size_t indexed = 0;
  if (suggester_) {
    const std::scoped_lock lock(suggester_->mutex);
    if (entries_.size() > suggester_->index.size() + few_names) {
      std::vector<std::string_view> names;
      names.reserve(entries_.size());
      for (const Entry& entry : entries_) names.push_back(entry.name.text);
      suggester_->index = NearMissIndex(std::move(names));
    }
    best = suggester_->index.nearest(written);
    indexed = suggester_->index.size();
  }

  int fewest = best.empty() ? 3 : near_miss_edits(written, best);
  for (std::size_t entry = indexed; entry < entries_.size() && fewest > 1; ++entry) {
    const int edits = near_miss_edits(written, entries_[entry].name.text);
    if (edits != 0 && edits < fewest) {
      best = entries_[entry].name.text;
      fewest = edits;
    }
  }
  return best;
}

}  // namespace kinecue::detail
