#include "loader/tooling/script_values.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <utility>

#include "loader/decode/script_fields.hpp"
#include "loader/read/scalars.hpp"

namespace kinecue::detail::script {
namespace {

using Words = std::span<const std::string_view>;

constexpr std::string_view pools_prefix = "pools.";
constexpr auto playback_facts = std::to_array<std::string_view>({"alive", "elapsed", "duration", "paused"});
constexpr auto machine_facts = std::to_array<std::string_view>({"alive", "states", "variables"});
constexpr auto pool_facts = std::to_array<std::string_view>({"live", "free", "created", "peak", "stolen", "rejected"});

bool is_among(std::string_view word, Words words) { return std::ranges::count(words, word) != 0; }
std::string_view before_dot(std::string_view text) { return text.substr(0, text.find('.')); }
std::string_view after_dot(std::string_view text) {
  return text.substr(std::min(before_dot(text).size() + 1, text.size()));
}

double number_or_time(Decoder& decoder, const Node& node) {
  if (Decoder::is_number(node) || !Decoder::is_time(node)) return decoder.number(node, type::any_double).value_or(0);
  return to_seconds(decoder.time(node, {.may_be_negative = true, .is_run_length = true}).value_or(0));
}

/// One entry of an `expect`. Its path is a target, a handle or a pool, and then one or two words.
class ExpectedValue {
 public:
  ExpectedValue(ScriptScope& scope, const Member& entry)
      : scope_(scope), key_(entry.key), value_(entry.value), path_(entry.key.text()) {}

  Data decode() && {
    const Decoder::Subject subject(scope_.decoder, path_);
    put(data_, "path", data_of(std::string(path_)));
    put(data_, "place", scope_.place_of(value_));
    const std::optional<std::string_view> name = find_name();
    if (name) {
      decode_fact_of(*name, path_.substr(name->size() + 1));
    } else if (path_.starts_with(pools_prefix)) {
      decode_pool(path_.substr(pools_prefix.size()));
    } else {
      report_unknown_name();
    }
    return std::move(data_);
  }

 private:
  bool is_name(std::string_view name) const { return scope_.targets.contains(name) || scope_.handles.contains(name); }

  /// What can follow the name, other than a property.
  Words facts_of(std::string_view name) const {
    const auto handle = scope_.handles.find(name);
    if (handle == scope_.handles.end() || handle->second.kind == HandleKind::effect)
      return Words(machine_facts).first(1);
    return handle->second.kind == HandleKind::machine ? Words(machine_facts) : Words(playback_facts);
  }
  bool has_properties(std::string_view name) const { return facts_of(name).size() == 1; }

  /// A target's or a handle's name may have dots itself, so it is the one after which the rest makes sense.
  std::optional<std::string_view> find_name() const {
    std::optional<std::string_view> found;
    std::string_view name = path_;
    for (int words = 1; words <= 2 && name.find('.') != name.npos; ++words) {
      name = name.substr(0, name.rfind('.'));
      if (!is_name(name)) continue;
      const std::string_view fact = before_dot(path_.substr(name.size() + 1));
      const bool is_property = has_properties(name) && scope_.tables().properties.find(fact) != nullptr;
      if (is_property || is_among(fact, facts_of(name))) return name;
      if (!found && !path_.starts_with(pools_prefix)) found = name;
    }
    return found;
  }

  void report_unknown_name() {
    if (is_name(path_) || is_name(before_dot(path_))) {
      const std::string name(is_name(path_) ? path_ : before_dot(path_));
      const char* example = has_properties(name)            ? ".position.x"
                            : facts_of(name)[1] == "states" ? ".states"
                                                            : ".elapsed";
      scope_.decoder.error(Code::unknown_name, key_, quote(path_) + " is not the path of a value",
                           "write each path in full, such as " + quote(name + example));
      return;
    }
    std::vector<std::string_view> names = ScriptScope::names_in(scope_.targets);
    for (const auto& handle : scope_.handles) names.emplace_back(handle.first);
    names.emplace_back("pools");
    std::string_view written = path_.substr(0, path_.rfind('.'));
    if (!nearest_word(written, names)) written = written.substr(0, written.rfind('.'));
    scope_.report_unknown(key_, written, "target or handle", names,
                          "a path starts with a name from 'targets', one that an earlier 'as' gave, or 'pools'");
  }

  void decode_fact_of(std::string_view name, std::string_view rest) {
    const auto handle = scope_.handles.find(name);
    put(data_, handle != scope_.handles.end() ? "handle" : "target", data_of(std::string(name)));
    const std::string_view fact = before_dot(rest);
    const bool is_property = has_properties(name) && scope_.tables().properties.find(fact) != nullptr;
    if (is_property || (has_properties(name) && rest != "alive")) return decode_property(rest);
    const bool has_members = fact == "states" || fact == "variables";
    if (!check_fact(has_members ? fact : rest, facts_of(name))) return;
    if (has_members) {
      // A reload may have taken the machine away. Then its handle is dead, which fails the expectation.
      const machines::Chart* chart = scope_.tables().charts.find(handle->second.definition);
      if (chart == nullptr || scope_.has_failed_reload) return;
      if (fact == "variables") return decode_variable(*chart, after_dot(rest));
      return rest == fact ? decode_leaves(*chart) : decode_state(*chart, after_dot(rest));
    }
    if (fact == "alive" || fact == "paused") return expect_boolean();
    if (fact != "duration" || value_.text() != "forever") return expect_number();
    put(data_, "value", data_of(std::numeric_limits<double>::infinity()));
  }

  bool check_fact(std::string_view fact, Words facts) {
    put(data_, "fact", data_of(std::string(fact)));
    if (is_among(fact, facts)) return true;
    scope_.report_part(Code::unknown_name, key_, fact, "there is no value named " + quote(fact) + " to expect here",
                       suggest_word(fact, facts));
    return false;
  }

  void decode_pool(std::string_view rest) {
    const std::string_view effect = before_dot(rest);
    const Tables& tables = scope_.tables();
    scope_.mention(Kind::effect, key_, effect);
    const std::uint32_t row = tables.catalog.effects.find(effect);
    if (row == none) return scope_.report_unknown(key_, effect, "effect", tables.catalog.effects);
    put(data_, "pool", data_of(std::string(tables.definitions->effects[row].id.text)));
    if (check_fact(after_dot(rest), pool_facts)) expect_number();
  }

  void decode_property(std::string_view written) {
    scope_.mention_property(key_, written);
    if (scope_.has_failed_reload) return;
    const PropertyTable& properties = scope_.tables().properties;
    const PropertyRef* field = properties.find(written);
    if (field == nullptr) return report_unknown_property(written);
    put(data_, "property", data_of(std::string(properties[field->property].name)));
    if (field->component != PropertyRef::all) put(data_, "component", data_of(static_cast<double>(field->component)));
    const PropertyType type = field->value_type();
    if (type == PropertyType::bool_) return expect_boolean();
    if (width_of(type) == 1) return expect_number();
    if (value_.is_map()) {
      scope_.decoder.wrong_type(value_, describe_values(type), "for a range, name one component in the path");
      return;
    }
    const ValueDef given = scope_.decoder.value(value_, {.takes_parameter = false});
    const std::optional<PartialValue> fitted = fit(*field, written, given, scope_.report);
    if (!fitted) return;
    Data numbers{.type = Data::Type::list};
    for_each_component(fitted->mask, [&](std::size_t at) {
      numbers.children.push_back(data_of(as_written(static_cast<float>(fitted->numbers[at]))));
    });
    put(data_, "value", std::move(numbers));
    if (type != PropertyType::quat) return;
    put(data_, "is_turn", data_of(true));
    if (given.value.size == 3) put(data_, "degrees", data_of(given.value));
  }

  void report_unknown_property(std::string_view written) {
    const PropertyTable& properties = scope_.tables().properties;
    const Scope names = properties.scope(false);
    if (properties.find(before_dot(written)) != nullptr) {
      resolve_field(properties, names, {std::string(written), key_.place()}, scope_.report);
      return;
    }
    std::vector<std::string_view> known = names.names();
    known.emplace_back("alive");
    scope_.report_unknown(key_, before_dot(written), "property", known, "use " + alternatives(known));
  }

  void decode_variable(const machines::Chart& chart, std::string_view name) {
    scope_.mention(Kind::variable, key_, name, {Kind::machine, chart.name.text()});
    const std::uint32_t index = chart.variable_ids.find(Name(name).hash());
    if (index != none) {
      put(data_, "member", data_of(std::string(name)));
      return chart.def->variables[index].is_boolean ? expect_boolean() : expect_number();
    }
    std::vector<std::string_view> known;
    for (const Name variable : chart.variables) known.push_back(variable.text());
    if (!name.empty()) return report_lack(key_, name, "variable", chart, known);
    scope_.decoder.error(Code::unknown_name, key_, quote(path_) + " is not the path of a value",
                         "write each path in full, with a variable's name after 'variables.'");
  }

  void report_lack(const Node& node, std::string_view name, const std::string& noun, const machines::Chart& chart,
                   Words known) {
    scope_.report_part(Code::unknown_name, node, name,
                       "the machine " + quote(chart.name.text()) + " has no " + noun + " named " + quote(name),
                       known.empty() ? "" : suggest_word(name, known));
  }

  /// Null, with the error reported, unless it is a state that can be active.
  const machines::ChartState* find_state(const machines::Chart& chart, const Node& node, std::string_view name) {
    scope_.mention(Kind::state, node, name, {Kind::machine, chart.name.text()});
    const machines::StateId id = chart.find_state(name);
    if (id == machines::no_state) {
      std::vector<std::string_view> known;
      for (const machines::ChartState& state : std::span(chart.states).subspan(1)) known.push_back(state.name.text());
      report_lack(node, name, "state", chart, known);
      return nullptr;
    }
    if (!chart.states[id].is_history()) return &chart.states[id];
    scope_.report_part(Code::conflict, node, name, "the history state " + quote(name) + " is never active",
                       "expect the state that it leads to");
    return nullptr;
  }

  void decode_state(const machines::Chart& chart, std::string_view name) {
    if (find_state(chart, key_, name) == nullptr) return;
    put(data_, "member", data_of(std::string(name)));
    expect_boolean();
  }

  void decode_leaves(const machines::Chart& chart) {
    Data leaves{.type = Data::Type::list};
    for (const Node& item : value_.is_list() ? value_.items() : std::span(&value_, 1)) {
      const std::string name = scope_.text(item);
      const machines::ChartState* state = name.empty() ? nullptr : find_state(chart, item, item.text());
      if (state != nullptr && !state->is_leaf()) {
        scope_.decoder.error(Code::conflict, item,
                             "'states' lists only the innermost states, and " + quote(name) + " has others inside it",
                             "write " + quote(std::string(path_) + '.' + name + ": true"));
      }
      leaves.children.push_back(data_of(name));
    }
    put(data_, "value", std::move(leaves));
  }

  void expect_boolean() { put(data_, "value", data_of(scope_.decoder.boolean(value_).value_or(false))); }
  void expect_number() { put(data_, "value", decode_number_or_range(scope_, value_)); }

  ScriptScope& scope_;
  const Node& key_;
  const Node& value_;
  std::string_view path_;
  Data data_{.type = Data::Type::map};
};

}  // namespace

Data decode_expected_values(ScriptScope& scope, const Node& node) {
  if (node.members().empty()) {
    scope.decoder.wrong_type(node, "a map of one or more paths to values", "such as {hero.position.x: 5}");
  }
  Data list{.type = Data::Type::list};
  for (const Member& entry : node.members()) list.children.push_back(ExpectedValue(scope, entry).decode());
  return list;
}

Data decode_number_or_range(ScriptScope& scope, const Node& node) {
  const char* const example = "a range is written {min: 1, max: 2}";
  if (node.is_scalar()) return data_of(number_or_time(scope.decoder, node));
  if (std::ranges::all_of(node.members(), &Node::is_null, &Member::value)) {
    scope.decoder.wrong_type(node, "a number or a range", example);
    return {};
  }
  const FieldList fields = range_fields();
  Record record(scope.decoder, node, fields);
  record.match_keys();
  Data range{.type = Data::Type::map};
  const std::size_t errors = scope.decoder.errors();
  for (const std::string_view key : fields.names) {
    scope.read(record, key, [&](const Node& end) { put(range, key, data_of(number_or_time(scope.decoder, end))); });
  }
  if (scope.decoder.errors() == errors && range["min"] && range["max"] && range["min"].number > range["max"].number) {
    scope.decoder.error(Code::out_of_range, node, "no number is in this range", "its 'min' is above its 'max'");
  }
  return range;
}

}  // namespace kinecue::detail::script
