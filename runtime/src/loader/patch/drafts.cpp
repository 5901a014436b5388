#include "loader/patch/drafts.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "loader/patch/table_states.hpp"

namespace kinecue::detail {
namespace {

/// A row or a small tween may be extended any number of times, since that costs no more than writing it out.
constexpr std::size_t free_values_of_a_copy = 100;
constexpr std::size_t most_copied_values = 1'000'000;

NameKind kind_of(Merged what) {
  switch (what) {
    case Merged::tween:
      return NameKind::tween;
    case Merged::ease:
      return NameKind::ease;
    case Merged::effect:
      return NameKind::effect;
    case Merged::group:
      return NameKind::group;
    case Merged::machine:
      break;
  }
  return NameKind::machine;
}

}  // namespace

void Drafts::add(std::vector<Draft> drafts) {
  if (drafts_.empty()) return drafts_.swap(drafts);
  drafts_.insert(drafts_.end(), drafts.begin(), drafts.end());
}

void Drafts::add_transitions(const Node& machine, std::span<const Node> rows) {
  tables_.push_back({machine, Node(copy_into(context_.arena, rows), machine.place())});
}

/// An effect's id `7.0` is `7`. What is wrong with a name is reported when its definition is decoded.
std::string_view Drafts::plain_name(const Node& name) const {
  if (what_ != Merged::effect) return name.text();
  Report unheard;
  return Decoder(unheard, context_.arena).name(name, type::name_of(NameKind::effect), true).value_or(name.text());
}

void Drafts::index_names() {
  if (std::exchange(is_indexed_, true)) return;
  names_.reserve(drafts_.size());
  has_twin_.resize(drafts_.size());
  Report unheard;
  for (std::uint32_t index = 0; index < drafts_.size(); ++index) {
    const auto define = [&](const Node& name) {
      const std::string_view text = plain_name(name);
      const std::uint32_t first = names_.find(text);
      if (first == none) names_.define({text, name.place()}, index, unheard);
      if (first != none && first != index) has_twin_[first] = true;
    };
    if (drafts_[index].has_key()) define(drafts_[index].key);
    if (what_ != Merged::effect) continue;
    for (const std::string_view field : {"id", "name"}) {
      const Member* member = find_field(drafts_[index].value, field);
      if (member != nullptr && !member->value.is_null()) define(member->value);
    }
  }
}

std::uint32_t Drafts::find(const Node& name, std::string_view use) {
  index_names();
  const std::string_view text = plain_name(name);
  context_.decoder.note_reference(kind_of(what_), text, name.place(), use == "patch");
  const std::uint32_t index = names_.find(text);
  if (index != none || context_.decoder.lost_names()) return index;
  std::string hint = did_you_mean(names_.nearest(text));
  if (hint.empty() && use == "patch") hint = "a patch changes what other files define; a new one goes outside 'patch'";
  if (hint.empty() && what_ == Merged::effect)
    hint = "if 'extends' is a column of the game's, declare it in effect_columns";
  context_.decoder.error(Code::unknown_name, name,
                         "there is no " + std::string(noun_) + " named " + quote(text) + " to " + std::string(use),
                         std::move(hint));
  return none;
}

void Drafts::join_tables() {
  std::unordered_map<std::uint32_t, std::vector<Node>> added;
  Report unheard;
  for (const Member& table : tables_) {
    index_names();
    std::uint32_t index = names_.find(table.key.text());
    if (index == none) {
      index = static_cast<std::uint32_t>(drafts_.size());
      names_.define({table.key.text(), table.key.place()}, index, unheard);
      drafts_.push_back({table.key, Node(std::span<const Member>(), table.key.place())});
      has_twin_.push_back(false);
    } else if (drafts_[index].key.place() != table.key.place()) {
      context_.decoder.note_reference(NameKind::machine, table.key.text(), table.key.place());
    }
    work_[index].table = table.key;
    added[index].insert(added[index].end(), table.value.items().begin(), table.value.items().end());
  }
  for (auto& [index, rows] : added) {
    Node& machine = drafts_[index].value;
    if (machine.is_null()) machine = {std::span<const Member>(), drafts_[index].key.place()};
    const Member* own = find_field(machine, "transitions");
    if (!machine.is_map() || (own != nullptr && !own->value.is_list() && !own->value.is_null())) continue;
    if (own != nullptr) rows.insert(rows.begin(), own->value.items().begin(), own->value.items().end());
    const Node& table = work_[index].table;
    machine = with_field(machine,
                         {table.with_text("transitions"), Node(copy_into<Node>(context_.arena, rows), table.place())},
                         context_.arena);
  }
}

/// Takes `extends` out of the drafts and the patches, and hands each patch to its draft.
void Drafts::plan(bool takes_extends) {
  const auto take_extends = [&](Node& map, std::uint32_t index) {
    const Member* extends = takes_extends ? find_field(map, "extends") : nullptr;
    if (extends == nullptr) return;
    context_.decoder.note_spelling(extends->key, "extends");
    work_[index].parent = extends->value;
    map = without_field(map, "extends", context_.arena);
  };
  for (std::uint32_t index = 0; index < drafts_.size(); ++index) {
    if (drafts_[index].may_extend) take_extends(drafts_[index].value, index);
  }
  for (Member& patch : patches_) {
    const std::uint32_t index = find(patch.key, "patch");
    if (index == none) continue;
    doubt_removal(patch, context_.decoder);
    take_extends(patch.value, index);
    std::vector<Node>& patches = work_[index].patches;
    if (patches.empty() || !patches.back().is_null()) {
      patches.push_back(patch.value);
    } else if (!patch.value.is_null()) {
      context_.decoder
          .error(Code::unknown_name, patch.key,
                 "an earlier patch has removed the " + std::string(noun_) + " " + quote(patch.key.text()),
                 "leave out one of the two patches")
          .related.push_back({patches.back().place(), "removed here"});
    }
  }
}

void Drafts::note_layer(const Node& changes) {
  const Member* rows = what_ == Merged::machine ? find_field(changes, "transitions") : nullptr;
  if (rows == nullptr) return;
  ++layers_;
  for (const Node& row : rows->value.items()) layer_of_row_[{row.place().file, row.offset()}] = layers_;
}

std::uint32_t Drafts::layer_of(Place row) const {
  const auto found = layer_of_row_.find({row.file, row.offset});
  return found != layer_of_row_.end() ? found->second : 0;
}

bool Drafts::inherit(Draft& draft, const Node& extends, std::uint32_t parent) {
  const auto work = work_.find(parent);
  if (work != work_.end() && work->second.progress == Progress::removed) {
    context_.decoder
        .error(Code::unknown_name, extends,
               "a patch has removed the " + std::string(noun_) + " " + quote(extends.text()) + ", which this extends",
               "patch its 'extends' too, or remove it as well")
        .related.push_back({work->second.patches.back().place(), "removed here"});
  }
  if (work != work_.end() && work->second.progress != Progress::done) return false;
  if (context_.values_copied > most_copied_values) return false;

  Node base = drafts_[parent].value;
  context_.values_copied += std::max(count_values(base), free_values_of_a_copy) - free_values_of_a_copy;
  if (context_.values_copied > most_copied_values) {
    context_.decoder.error(Code::limit, extends, "with this, 'extends' copies more than the limit of 1,000,000 values",
                           "extend smaller definitions; a tween can 'play' a large one");
    return false;
  }
  if (what_ == Merged::effect) base = without_field(without_field(base, "id", context_.arena), "name", context_.arena);
  draft.has_lost_cells = draft.has_lost_cells || drafts_[parent].has_lost_cells;
  note_layer(draft.value);
  draft.value = {merge(base, draft.value, what_, context_.decoder, context_.arena).members(), draft.value.place()};
  return true;
}

/// `parent` is finished already, or is `none`.
void Drafts::finish(std::uint32_t index, std::uint32_t parent) {
  Draft& draft = drafts_[index];
  Work& work = work_[index];
  if (!work.patches.empty() && work.patches.back().is_null() && !has_twin_[index]) {
    work.progress = Progress::removed;
    return;
  }
  if (!work.parent.is_null() && (parent == none || !inherit(draft, work.parent, parent))) {
    work.progress = Progress::failed;
    return;
  }
  const Member* states = find_field(draft.value, "states");
  if (!work.table.is_null() && draft.value.is_map() && (states == nullptr || states->value.is_null())) {
    const Node named = states_named_by(draft.value, context_.decoder, context_.arena);
    if (named.items().empty() && has_lost_rows(draft.key.text())) {
      work.progress = Progress::failed;
      return;
    }
    draft.value = with_field(draft.value, {work.table.with_text("states"), named}, context_.arena);
  }
  for (const Node& patch : work.patches) {
    note_layer(patch);
    if (!patch.is_null()) draft.value = merge(draft.value, patch, what_, context_.decoder, context_.arena);
  }
  work.progress = Progress::done;
}

/// Goes up to the first ancestor that needs no work, and then finishes each on the way down. A chain may be too long
/// for the call stack.
void Drafts::resolve_chain(std::uint32_t first) {
  std::vector<std::uint32_t> chain;
  std::uint32_t next = first;
  for (auto work = work_.find(next); work != work_.end() && work->second.progress == Progress::waiting;
       work = work_.find(next)) {
    work->second.progress = Progress::begun;
    chain.push_back(std::exchange(next, none));
    const Node& parent = work->second.parent;
    const bool is_removed = !work->second.patches.empty() && work->second.patches.back().is_null();
    const Decoder::Subject subject(context_.decoder, "extends");
    if (!parent.is_null() && !is_removed && context_.decoder.text(parent)) next = find(parent, "extend");
  }
  if (const auto work = work_.find(next); work != work_.end() && work->second.progress == Progress::begun) {
    std::string circle = quote(work_[chain.back()].parent.text());
    for (auto link = std::ranges::find(chain, next); link != chain.end(); ++link) {
      circle += " extends " + quote(work_[*link].parent.text());
    }
    context_.decoder.error(Code::cycle, work_[chain.back()].parent, "this goes in a circle: " + circle,
                           "move what they share to a definition of its own");
  }
  for (auto link = chain.rbegin(); link != chain.rend(); ++link) finish(*link, std::exchange(next, *link));
}

std::vector<Draft> Drafts::resolve(bool takes_extends) {
  join_tables();
  plan(takes_extends);
  if (work_.empty()) return std::move(drafts_);
  index_names();
  std::vector<Draft> resolved;
  resolved.reserve(drafts_.size());
  for (std::uint32_t index = 0; index < drafts_.size(); ++index) {
    resolve_chain(index);
    const auto work = work_.find(index);
    const Progress progress = work != work_.end() ? work->second.progress : Progress::done;
    if (progress == Progress::done) resolved.push_back(drafts_[index]);
    if (progress == Progress::failed) context_.has_failed = true;
  }
  return resolved;
}

}  // namespace kinecue::detail
