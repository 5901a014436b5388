// What a schema offers for completion, as opposed to what it checks.
//
// Editors collect a key's values from `enum`, `examples`, `allOf` and `anyOf`, but not from under `then` or `else`. So
// offers stand in an `anyOf` beside the checks. Each of its branches accepts any value, so it adds no error.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "loader/write/schema_parts.hpp"

namespace kinecue::detail {

/// A schema file's `definitions`.
using SchemaDefinitions = std::map<std::string, Schema>;

Schema reference_to(const std::string& definition);

/// Adds an offer: a schema that accepts any value. An empty one adds nothing.
Schema with_offer(Schema schema, const Schema& offer);

/// Accepts any value, and offers these as keys.
Schema key_offer(const std::vector<std::string>& keys);

/// Accepts any value, and offers the keys and values of `schema` at every depth. What it refers to must be complete in
/// `definitions`, and gains a counterpart there.
Schema without_checks(const Schema& schema, SchemaDefinitions& definitions);

/// Repeats the values that lie under `then` and `else` where editors find them, throughout a finished file.
void lift_offers(Schema& body, SchemaDefinitions& definitions);

}  // namespace kinecue::detail
