#include "loader/patch/merge.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <unordered_map>
#include <vector>

#include "loader/decode/draft.hpp"
#include "loader/read/spelling.hpp"

namespace kinecue::detail {
namespace {

/// What a map holds.
enum class Layer : std::uint8_t {
  // Fields. A `null` stays in these, so that a misspelt key is reported and a required one is missed at its removal.
  tween,
  row,
  machine,
  state,
  // Fields, without the nulls.
  step,
  other,
  // Names.
  states,
  roles,
  names,
  /// No map: a list, for which a single item may stand.
  list,
};

bool is_one_of_fields(std::string_view key, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](std::string_view name) { return is_spelling_of(key, name); });
}

Layer layer_under(Layer layer, std::string_view key) {
  switch (layer) {
    case Layer::tween:
    case Layer::step:
      if (is_one_of_fields(key, {"from", "to", "by", "set", "punch", "shake", "frames", "params", "with"})) {
        return Layer::names;
      }
      return is_spelling_of(key, "roles") ? Layer::roles : is_spelling_of(key, "do") ? Layer::step : Layer::other;
    case Layer::machine:
    case Layer::state:
      if (is_one_of_fields(key, {"enter", "exit", "play", "spawn"})) return Layer::list;
      return is_spelling_of(key, "states") ? Layer::states : Layer::names;
    case Layer::states:
      return Layer::state;
    case Layer::row:
      // A pack holds a map in one of the game's own columns as text, so it is always replaced whole.
      return Layer::list;
    case Layer::other:
    case Layer::roles:
    case Layer::names:
    case Layer::list:
      break;
  }
  return Layer::other;
}

class Merger {
 public:
  explicit Merger(std::pmr::memory_resource& arena) : arena_(arena) {}

  Node merge(Node base, Node patch, Layer layer) {
    if (layer == Layer::states) patch = as_map(patch, Node(std::span<const Member>(), patch.place()));
    if (!patch.is_map() || layer == Layer::list) return patch;
    if (layer == Layer::states) base = as_map(base, Node());
    if (layer == Layer::roles) base = as_map(base, Node(Node::Kind::text, "one", base.place()));

    const bool has_fields = layer < Layer::states;
    const auto identity = [&](const Node& key) { return has_fields ? fold_spelling(key.text()) : std::string(key.text()); };
    std::vector<Member> members(base.members().begin(), base.members().end());
    std::unordered_map<std::string, std::size_t> unpatched;
    for (std::size_t index = 0; index < members.size(); ++index) unpatched.try_emplace(identity(members[index].key), index);
    for (const Member& change : patch.members()) {
      // A second spelling of a key is added beside the first, for the decoder to report.
      const auto found = unpatched.extract(identity(change.key));
      apply(change, found ? members[found.mapped()] : members.emplace_back(), layer);
    }
    if (layer > Layer::state) {
      std::erase_if(members, [](const Member& member) { return member.value.style() == Node::Style::removal; });
    }
    return {copy_into<Member>(arena_, members), (base.is_map() ? base : patch).place()};
  }

 private:
  /// Names in a list, or one alone, as the keys of a map.
  Node as_map(const Node& names, const Node& value) {
    if (names.is_map() || names.is_null()) return names;
    std::vector<Member> members;
    for (const Node& name : names.is_list() ? names.items() : std::span(&names, 1)) {
      if (!name.is_scalar()) return names;
      members.push_back({name, value});
    }
    return {copy_into<Member>(arena_, members), names.place()};
  }

  void apply(const Member& change, Member& member, Layer layer) {
    const bool is_new = member.key.place().file == Place::no_file;
    if (change.value.is_null()) {
      member = {change.key, Node(Node::Kind::null, {}, change.value.place(), Node::Style::removal)};
    } else if (layer == Layer::machine && is_spelling_of(change.key.text(), "transitions") && change.value.is_list() &&
               member.value.is_list()) {
      std::vector<Node> rows(change.value.items().begin(), change.value.items().end());
      rows.insert(rows.end(), member.value.items().begin(), member.value.items().end());
      member.value = {copy_into<Node>(arena_, rows), member.value.place()};
    } else {
      // A name stays where it was defined. A field moves to where its value was written.
      member = {is_new || layer < Layer::states ? change.key : member.key,
                merge(member.value, change.value, layer_under(layer, change.key.text()))};
    }
  }

  std::pmr::memory_resource& arena_;
};

Layer layer_of(Merged what) {
  switch (what) {
    case Merged::tween:
      return Layer::tween;
    case Merged::effect:
    case Merged::group:
      return Layer::row;
    case Merged::machine:
      return Layer::machine;
    case Merged::ease:
      break;
  }
  return Layer::other;
}

}  // namespace

Node merge(const Node& base, const Node& patch, Merged what, std::pmr::memory_resource& arena) {
  return Merger(arena).merge(base, patch, layer_of(what));
}

Node without_field(const Node& map, std::string_view name, std::pmr::memory_resource& arena) {
  if (find_field(map, name) == nullptr) return map;
  std::vector<Member> members(map.members().begin(), map.members().end());
  std::erase_if(members, [&](const Member& member) { return is_spelling_of(member.key.text(), name); });
  return {copy_into<Member>(arena, members), map.place()};
}

Node with_field(const Node& map, const Member& field, std::pmr::memory_resource& arena) {
  std::vector<Member> members(map.members().begin(), map.members().end());
  if (const Member* old = find_field(map, field.key.text())) {
    members[static_cast<std::size_t>(old - map.members().data())].value = field.value;
  } else {
    members.push_back(field);
  }
  return {copy_into<Member>(arena, members), map.place()};
}

}  // namespace kinecue::detail
