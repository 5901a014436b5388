#include "loader/patch/merge.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <unordered_map>
#include <vector>

#include "defs/scope.hpp"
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
  events,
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
      if (is_spelling_of(key, "roles")) return Layer::roles;
      if (is_spelling_of(key, "events")) return Layer::events;
      return is_spelling_of(key, "states") ? Layer::states : Layer::names;
    case Layer::states:
      return Layer::state;
    case Layer::row:
      // A pack holds a map in one of the game's own columns as text, so it is always replaced whole.
      return Layer::list;
    case Layer::other:
    case Layer::roles:
    case Layer::events:
    case Layer::names:
    case Layer::list:
      break;
  }
  return Layer::other;
}

bool is_left_empty(const Node& value) { return value.is_null() && value.text().empty(); }

class Merger {
 public:
  Merger(Decoder& decoder, std::pmr::memory_resource& arena) : decoder_(decoder), arena_(arena) {}

  Node merge(Node base, Node patch, Layer layer) {
    if (layer == Layer::states) patch = as_map(patch, Node(std::span<const Member>(), patch.place()));
    if (!patch.is_map() || layer == Layer::list) return patch;
    if (layer == Layer::states) base = as_map(base, Node());
    if (layer == Layer::roles) base = as_map(base, Node(Node::Kind::text, "one", base.place()));
    if (layer == Layer::events) base = as_map(base, Node(std::span<const Node>(), base.place()));

    const bool has_fields = layer < Layer::states;
    const auto identity = [&](const Node& key) {
      return has_fields ? fold_spelling(key.text()) : std::string(key.text());
    };
    std::vector<Member> members(base.members().begin(), base.members().end());
    std::unordered_map<std::string, std::size_t> unpatched;
    for (std::size_t index = 0; index < members.size(); ++index)
      unpatched.try_emplace(identity(members[index].key), index);
    for (const Member& change : patch.members()) {
      // A second spelling of a key is added beside the first, for the decoder to report.
      const auto found = unpatched.extract(identity(change.key));
      if (!found && !has_fields && change.value.is_null() && !is_left_empty(change.value)) doubt_name(change.key, base);
      if (found && !has_fields) decoder_.note_echo(change.key, members[found.mapped()].key);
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

  /// To remove what is not there is no error, but a name that nearly is there was likely misspelt.
  void doubt_name(const Node& key, const Node& map) {
    constexpr std::size_t most_compared = 256;
    for (const Member& other : map.members().first(std::min(map.members().size(), most_compared))) {
      // `position.x` and `position.y` are siblings, and so are `hp` and `mp`.
      const bool is_short = key.text().size() - (key.text().rfind('.') + 1) <= 2;
      if (is_short || !is_near_miss(key.text(), other.key.text())) continue;
      return decoder_.warn(Code::suspicious, key, "there is no " + quote(key.text()) + " here to remove",
                           did_you_mean(other.key.text()));
    }
  }

  void apply(const Member& change, Member& member, Layer layer) {
    const bool is_new = member.key.place().file == Place::no_file;
    if ((layer == Layer::states || layer == Layer::events) && is_new && is_left_empty(change.value)) {
      // As everywhere else, a name alone is an empty state, or an event without numbers.
      member = change;
    } else if (change.value.is_null()) {
      if (layer == Layer::states) doubt_removal(change, decoder_);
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

  Decoder& decoder_;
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

Node merge(const Node& base, const Node& patch, Merged what, Decoder& decoder, std::pmr::memory_resource& arena) {
  return Merger(decoder, arena).merge(base, patch, layer_of(what));
}

void doubt_removal(const Member& change, Decoder& decoder) {
  if (!is_left_empty(change.value)) return;
  decoder.warn(Code::suspicious, change.key, quote(change.key.text()) + " has no value here, which removes it",
               "write null to remove it, or {} to leave it as it is");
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
