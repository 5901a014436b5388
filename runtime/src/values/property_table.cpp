#include "values/property_table.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/random.hpp"

namespace kinecue::detail {
namespace {

using enum PropertyType;

bool is_in_range(PropertyType type, const Value& value) {
  if (type == bool_) return value.numbers[0] == 0 || value.numbers[0] == 1;
  // An int's amounts may span its whole range.
  const double largest = type == int_ ? 0x1p32 : double{std::numeric_limits<float>::max()};
  return std::all_of(value.numbers.begin(), value.numbers.begin() + value.size,
                     [largest](double number) { return std::abs(number) <= largest; });
}

bool has_size_for(PropertyType type, const Value& value, bool is_list) {
  if (type == quat) return value.size == 3 || value.size == 4 || (value.size == 1 && !is_list);
  return value.size >= 1 && value.size <= width_of(type) && !(is_list && width_of(type) == 1);
}

}  // namespace

std::string_view name_of(PropertyType type) {
  switch (type) {
    case float_:
      return "float";
    case int_:
      return "int";
    case vec2:
      return "vec2";
    case vec3:
      return "vec3";
    case vec4:
      return "vec4";
    case quat:
      return "quat";
    case color:
      return "color";
    case bool_:
      return "bool";
  }
  return {};
}

std::string_view describe_values(PropertyType type) {
  switch (type) {
    case float_:
    case int_:
      return "a number";
    case vec2:
      return "a number or a list of up to 2 numbers";
    case vec3:
      return "a number or a list of up to 3 numbers";
    case vec4:
      return "a number or a list of up to 4 numbers";
    case quat:
      return "three Euler angles in degrees, or a quaternion [x, y, z, w]";
    case color:
      return "a color, as \"#rrggbb\" or [r, g, b, a]";
    case bool_:
      return "true or false";
  }
  return {};
}

std::optional<PartialValue> fit_any(const PropertyRef& field, const Value& value, bool is_list) {
  const PropertyType type = field.value_type();
  if (!has_size_for(type, value, is_list) || !is_in_range(type, value)) return std::nullopt;

  const bool fills = value.size == 1 && !is_list;
  const double first = value.numbers[0];
  const Numbers numbers = fills ? Numbers{first, first, first, first} : value.numbers;
  if (type == quat) {
    if (value.size < 4) return PartialValue{quat_from_euler(numbers[0], numbers[1], numbers[2]), all_components(quat)};
    if (numbers == Numbers{}) return std::nullopt;
    return PartialValue{normalised(numbers), all_components(quat)};
  }
  PartialValue partial;
  partial.mask = field.component != PropertyRef::all ? bit(field.component)
                 : fills                             ? all_components(type)
                                                     : static_cast<Mask>((1U << value.size) - 1);
  assign(partial.numbers, numbers, partial.mask);
  return partial;
}

std::optional<PartialValue> fit(const PropertyRef& field, std::string_view property, const ValueDef& value,
                                Report& report) {
  using Form = ValueDef::Form;
  if (value.form == Form::broken) {
    report.add_silent_error();
    return std::nullopt;
  }
  const PropertyType type = field.value_type();
  const bool is_list = value.is_list();
  // In code, `true` has always been the number 1 too.
  const bool is_stray_boolean = value.form == Form::boolean && type != bool_ && value.place.file != Place::no_file;
  if (!has_size_for(type, value.value, is_list) || (value.form == Form::color && type != color) || is_stray_boolean ||
      (type == bool_ && !is_in_range(type, value.value))) {
    report.add(Code::wrong_type, value.place, quote(property) + " takes " + std::string(describe_values(type)));
    return std::nullopt;
  }
  const std::optional<PartialValue> partial = fit(field, value.value, is_list);
  if (partial) return partial;
  if (is_in_range(type, value.value)) {
    report.add(Code::out_of_range, value.place, "a quaternion cannot be all zeros", "no rotation is [0, 0, 0, 1]");
  } else {
    report.add(Code::out_of_range, value.place,
               "this does not fit " + quote(property) + ", which holds " + (type == int_ ? "a 32-bit int" : "floats"));
  }
  return std::nullopt;
}

std::uint64_t property_key(Name name, PropertyType type) {
  return derive(name.hash(), static_cast<std::uint64_t>(type));
}

Numbers default_of(PropertyType type) {
  if (type == color) return {1, 1, 1, 1};
  return type == quat ? identity_quat : Numbers{};
}

Numbers as_stored(PropertyType type, const Numbers& numbers) {
  if (type == int_) return {static_cast<double>(to_int(numbers[0]))};
  if (type == bool_) return {numbers[0] != 0 ? 1.0 : 0.0};
  return numbers_from(width_of(type), [&](std::size_t at) { return static_cast<float>(numbers[at]); });
}

PropertyTable::PropertyTable(std::pmr::memory_resource* memory)
    : properties_(memory), fields_(memory), names_(memory), keys_(memory) {
  expose(add("position", vec3, {}));
  expose(add("rotation", vec3, {}));
  expose(add("orientation", quat, identity_quat));
  expose(add("scale", vec3, {1, 1, 1}));
  expose(add("color", color, default_of(color)));
  expose(add("opacity", float_, {1}));
  name_field("angle", *find("rotation.z"));
}

PropertyTable::PropertyTable(const Definitions& definitions, Report& report)
    : PropertyTable(std::pmr::get_default_resource()) {
  Scope defined("property");
  for (const PropertyDef& definition : definitions.properties) {
    // The decoder has reported the name of a built-in.
    if (!defined.define(definition.name, 0, report) || find(definition.name.text) != nullptr) continue;
    Numbers initial = default_of(definition.type);
    if (definition.default_value && !definition.broken) {
      const auto given = fit({0, definition.type}, definition.name.text, *definition.default_value, report);
      if (given) assign(initial, given->numbers, given->mask);
    }
    expose(add(definition.name.text, definition.type, as_stored(definition.type, initial)));
    properties_.back().broken = definition.broken;
  }
}

std::uint32_t PropertyTable::add(std::string_view name, PropertyType type, const Numbers& initial) {
  const std::uint32_t property = size();
  properties_.push_back({String(name, properties_.get_allocator()), type, initial, property_key(name, type)});
  keys_.insert(properties_.back().key, property);
  return property;
}

void PropertyTable::expose(std::uint32_t property) {
  const PropertyType type = properties_[property].type;
  String name(properties_[property].name, properties_.get_allocator());
  name_field(std::string_view(name), {property, type});
  name += ".?";
  for (const char letter : std::string_view("xyzwrgba")) {
    name.back() = letter;
    const std::size_t component = component_letters(type).find(letter);
    if (component != std::string_view::npos) {
      name_field(std::string_view(name), {property, type, static_cast<std::uint8_t>(component)});
    } else if (find(std::string_view(name)) != nullptr) {
      name_field(std::string_view(name), {none});
    }
  }
}

void PropertyTable::name_field(Name name, const PropertyRef& field) {
  const PropertyRef copy = field;
  const std::uint32_t known = names_.insert(name.hash(), static_cast<std::uint32_t>(fields_.size()));
  (known == none ? fields_.emplace_back() : fields_[known]) = copy;
}

Scope PropertyTable::scope(bool incomplete) const {
  Scope names("property", incomplete);
  Report ignored;
  names.define({"angle", {}}, 0, ignored);
  for (const Property& property : properties_) names.define({property.name, {}}, 0, ignored);
  return names;
}

const PropertyRef* resolve_field(const PropertyTable& table, const Scope& names, const Word& written, Report& report) {
  const std::string_view name = std::string_view(written.text).substr(0, written.text.find('.'));
  const PropertyRef* parent = table.find(name);
  if (parent == nullptr) {
    names.resolve({name, written.place}, report);
    return nullptr;
  }
  if (table[parent->property].broken) {
    report.add_silent_error();
    return nullptr;
  }
  if (const PropertyRef* field = table.find(written.text)) return field;

  std::string hint;
  for (const char letter : component_letters(parent->value_type())) {
    hint.append(hint.empty() ? "it has " : ", ").append(name).append(".").push_back(letter);
  }
  report.add(Code::unknown_name, written.place,
             quote(name) + " has no component " + quote(written.text.substr(name.size() + 1)),
             hint.empty() ? "it moves as a whole: write " + quote(name) : hint);
  return nullptr;
}

}  // namespace kinecue::detail
