// The content hash of a machine. Snapshots store it, so what goes into it, and in what order, must not change.
#include "core/random.hpp"
#include "expressions/expression_lexer.hpp"
#include "machines/compile/chart.hpp"

namespace kinecue::detail::machines {
namespace {

class Hasher {
 public:
  std::uint64_t value() const { return hash_.value(); }

  void add(const MachineDef& machine) {
    add(machine.root);
    add_all(machine.variables, machine.roles, machine.transitions);
    hash_.add(machine.unscaled);
  }

  void add(const DelayDef& delay) {
    hash_.add(delay.expression.empty() ? delay.ticks : 0);
    add_expression(delay.expression);
  }

 private:
  template <class... Lists>
  void add_all(const Lists&... lists) {
    (add_list(lists), ...);
  }

  template <class Item>
  void add_list(const std::vector<Item>& list) {
    hash_.add(list.size());
    for (const Item& item : list) add(item);
  }

  // By tokens, so that spaces do not count.
  void add_expression(const Word& expression) {
    std::string_view rest = expression.text;
    while (!rest.empty()) {
      const Token token = take_token(rest);
      if (token.kind != Token::Kind::end) hash_.add(token.text);
    }
    hash_.add(0);
  }

  void add(const Word& word) { hash_.add(word.text); }
  void add(const VariableDef& variable) { hash_.add(variable.name.text, variable.is_boolean, variable.initial); }

  void add(const AssignmentDef& assignment) {
    add(assignment.name);
    add_expression(assignment.expression);
    if (!assignment.value) return;
    const Value& given = assignment.value->value;
    hash_.add(given.size, given.numbers[0], given.numbers[1], given.numbers[2], given.numbers[3]);
  }

  void add(const ActionDef& action) {
    hash_.add(action.kind, action.id.text, action.spawn.offset.x, action.spawn.offset.y, action.spawn.offset.z,
              action.spawn.scale, action.spawn.attach);
    add_expression(action.name);
    add_expression(action.speed);
    add(action.delay.value_or(DelayDef()));
    add_all(action.values, action.then, action.otherwise);
  }

  void add(const StateDef& state) {
    hash_.add(state.name.text, state.type);
    add_all(state.states, state.initial, state.history_default, state.enter, state.exit, state.play, state.spawn);
  }

  void add(const TransitionDef& row) {
    add_all(row.from, row.events, row.to, row.actions);
    hash_.add(row.reenter, row.after.has_value());
    if (row.after) add(*row.after);
    add_expression(row.guard);
  }

  ContentHash hash_;
};

template <class Definition>
std::uint64_t hash_with_hasher(const Definition& definition) {
  Hasher hasher;
  hasher.add(definition);
  return hasher.value();
}

}  // namespace

std::uint64_t hash_of(const MachineDef& machine) { return hash_with_hasher(machine); }
std::uint64_t hash_of(const DelayDef& delay) { return hash_with_hasher(delay); }

}  // namespace kinecue::detail::machines
