// The parts of a schema that need no other part: scalars, unions, and the rules on which keys go together.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "defs/definitions.hpp"
#include "defs/field.hpp"
#include "defs/tween_fields.hpp"

namespace kinecue::detail {

using Schema = nlohmann::ordered_json;

/// A union is written as `if` and `then`, so that an editor reports one error and not one for each branch.
Schema choose(const Schema& condition, const Schema& then, const Schema& otherwise);
Schema of_type(std::string_view name);
Schema or_null(Schema schema);
/// Puts a description first. Beside a `$ref` it would be ignored, so that moves into an `allOf`.
Schema described(std::string_view description, const Schema& schema);

/// YAML reads `7` and `true` as a number and a boolean, and the loader takes their text.
Schema any_scalar();
Schema integer_schema(type::Integer range);
Schema number_schema(type::Number range);
Schema time_schema(type::Time range);
Schema keyword_schema(std::span<const std::string_view> words);
Schema key_count(std::size_t count);
Schema vector_schema();
Schema value_schema(type::Value rule);
/// The text that a step takes for an expression.
Schema expression_schema();
/// `size` says how many keys it has.
Schema ease_map_schema(const Schema& size);
/// One value of a column, also of one that holds lists.
Schema cell_schema(const ColumnDef& column);

/// Any character beyond ASCII passes, since validators do not agree on Unicode classes.
std::string name_pattern(NameKind kind);

/// One leading key must be there, and only the options that it takes.
Schema rules_for_leads(std::span<const Field> fields, Forms together);

/// Only the keys that the value of `type`, one of `words`, takes.
Schema rules_for_types(std::span<const Field> fields, std::span<const std::string_view> words);

}  // namespace kinecue::detail
