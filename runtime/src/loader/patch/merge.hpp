// The merge behind `patch` and `extends`.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <string_view>

#include "loader/decode/decoder.hpp"

namespace kinecue::detail {

/// What a definition is. It tells the merge which of its maps have fields as their keys, which match in any spelling,
/// and which have the author's own names.
enum class Merged : std::uint8_t { tween, ease, effect, group, machine };

/// As in RFC 7386: maps merge key by key, `null` removes, and anything else replaces. A list of states or roles counts
/// as a map, a lone action counts as a list, and a machine's `transitions` go before those of `base`. A map that both
/// have gets the place of the one in `base`.
Node merge(const Node& base, const Node& patch, Merged what, Decoder& decoder, std::pmr::memory_resource& arena);

/// Warns if the patch removes what this key names by giving it no value, as a line that was commented out leaves it.
void doubt_removal(const Member& change, Decoder& decoder);

/// The map without that field. Anything else is returned as it is.
Node without_field(const Node& map, std::string_view name, std::pmr::memory_resource& arena);

/// The map with this field in the place of any that is spelt like it.
Node with_field(const Node& map, const Member& field, std::pmr::memory_resource& arena);

}  // namespace kinecue::detail
