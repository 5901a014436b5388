// Snapshots store these hashes, so what goes into one, and in what order, must not change.
//
// Each definition is taken apart by a structured binding, and each enum by a switch, so that a new field or kind does
// not compile until it is handled here. A new field must add nothing to the hash while it has its default value.
#include "machines/compile/chart_hash.hpp"

#include <vector>

#include "core/random.hpp"
#include "expressions/lexer.hpp"

namespace kinecue::detail::machines {
namespace {

int hashed_number(ActionKind kind) {
  switch (kind) {
    case ActionKind::set:
      return 0;
    case ActionKind::raise:
      return 1;
    case ActionKind::send:
      return 2;
    case ActionKind::cancel:
      return 3;
    case ActionKind::emit:
      return 4;
    case ActionKind::play:
      return 5;
    case ActionKind::stop:
      return 6;
    case ActionKind::complete:
      return 7;
    case ActionKind::spawn:
      return 8;
    case ActionKind::call:
      return 9;
    case ActionKind::if_:
      return 10;
  }
  return -1;
}

int hashed_number(StateType type) {
  switch (type) {
    case StateType::normal:
      return 0;
    case StateType::parallel:
      return 1;
    case StateType::final:
      return 2;
    case StateType::history:
      return 3;
    case StateType::deep_history:
      return 4;
  }
  return -1;
}

class Hasher {
 public:
  std::uint64_t value() const { return hash_.value(); }

  void add(const MachineDef& machine) {
    const auto& [root_state, variables, roles, events, transitions, unscaled, ignored_broken, ignored_stage] = machine;
    add(root_state);
    add_lists(variables, roles, transitions);
    hash_.add(unscaled);
    if (!events) return;
    hash_.add("events");
    add_list(*events);
  }

  void add_identity(const TransitionDef& row) {
    add_lists(row.from, row.events, row.to);
    add_tokens(row.guard);
    add(*row.cooldown);
    hash_.add(row.copied_into);
  }

  void add(const DelayDef& delay) {
    const auto& [ticks, expression] = delay;
    hash_.add(expression.empty() ? ticks : 0);
    add_tokens(expression);
  }

 private:
  template <class... Lists>
  void add_lists(const Lists&... lists) {
    (add_list(lists), ...);
  }

  template <class Item>
  void add_list(const std::vector<Item>& list) {
    hash_.add(list.size());
    for (const Item& item : list) add(item);
  }

  // Token by token, so that spaces do not count.
  void add_tokens(const Word& expression) {
    using expressions::Token;
    for (Token token = expressions::token_from(expression.text, 0); token.kind != Token::Kind::end;
         token = expressions::token_from(expression.text, token.end())) {
      hash_.add(token.text);
    }
    hash_.add(0);
  }

  void add(const Word& word) { hash_.add(word.text); }

  void add(const VariableDef& variable) {
    const auto& [name, is_boolean, initial, ignored_broken] = variable;
    hash_.add(name.text, is_boolean, initial);
  }

  void add(const RoleDef& role) {
    const auto& [name, kind] = role;
    add(name);
    if (kind != RoleKind::one) hash_.add(kind);
  }

  void add(const EventDef& event) {
    const auto& [name, numbers] = event;
    add(name);
    add_list(numbers);
  }

  void add(const ValueDef& written) {
    const auto& [ignored_form, value, ignored_parameter, ignored_place, expressions] = written;
    const auto& [numbers, size] = value;
    hash_.add(size, numbers[0], numbers[1], numbers[2], numbers[3]);
    for (const Word& expression : expressions) add_tokens(expression);
  }

  template <class Constant>
  void add_formula(std::string_view key, const Computed<Constant>& option) {
    if (!option.formula) return;
    hash_.add(key);
    add(*option.formula);
  }

  void add(const AssignmentDef& assignment) {
    const auto& [name, expression, value] = assignment;
    add(name);
    add_tokens(expression);
    if (value) add(*value);
  }

  void add(const SpawnStepDef& spawn) {
    const auto& [offset, scale, attach, count] = spawn;
    hash_.add(offset.constant.x, offset.constant.y, offset.constant.z, scale.constant, attach);
    add_formula("offset", offset);
    add_formula("scale", scale);
    if (!count) return;
    hash_.add("count", count->constant);
    add_formula("count", *count);
  }

  void add(const ActionDef& action) {
    const auto& [kind, ignored_place, ignored_description, name, values, delay, id, speed, role, spawn, then,
                 otherwise] = action;
    hash_.add(hashed_number(kind), id.text);
    add(spawn);
    add_tokens(name);
    add_tokens(speed);
    add(delay.value_or(DelayDef()));
    add_lists(values, then, otherwise);
    if (!role.empty()) hash_.add("role", role.text);
  }

  void add(const StateDef& state) {
    const auto& [name, ignored_description, type, states, initial, history_default, enter, exit, play, spawn,
                 ignored_use, with] = state;
    hash_.add(name.text, hashed_number(type));
    add_lists(states, initial, history_default, enter, exit, play, spawn);
    if (with.empty()) return;
    hash_.add("with");
    add_list(with);
  }

  void add(const TransitionDef& row) {
    const auto& [ignored_place, ignored_description, from, events, after, guard, to, actions, reenter, ignored_layer,
                 cooldown, copied_into] = row;
    add_lists(from, events, to, actions);
    hash_.add(reenter, after.has_value());
    if (after) add(*after);
    add_tokens(guard);
    if (!copied_into.empty()) hash_.add("use", copied_into);
    if (!cooldown) return;
    hash_.add("cooldown");
    add(*cooldown);
  }

  ContentHash hash_;
};

template <class Definition>
std::uint64_t hash_definition(const Definition& definition) {
  Hasher hasher;
  hasher.add(definition);
  return hasher.value();
}

}  // namespace

std::uint64_t hash_of(const MachineDef& machine) { return hash_definition(machine); }
std::uint64_t hash_of(const DelayDef& delay) { return hash_definition(delay); }

std::uint64_t cooldown_key_of(const TransitionDef& row) {
  Hasher hasher;
  hasher.add_identity(row);
  return hasher.value();
}

}  // namespace kinecue::detail::machines
