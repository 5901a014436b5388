#include "expressions/expression.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <utility>

#include "expressions/expression_lexer.hpp"

namespace kinecue::detail::machines {
namespace {

/// How tightly an operator binds.
enum class Level : std::uint8_t { all, or_, and_, not_, equality, order, sum, product, sign };

struct Operator {
  std::string_view text;
  Op::Kind kind;
  Level level;
};

constexpr std::array<Operator, 15> operators = {{
    {"or", Op::Kind::or_, Level::or_},
    {"||", Op::Kind::or_, Level::or_},
    {"and", Op::Kind::and_, Level::and_},
    {"&&", Op::Kind::and_, Level::and_},
    {"==", Op::Kind::equal, Level::equality},
    {"!=", Op::Kind::not_equal, Level::equality},
    {"<", Op::Kind::less, Level::order},
    {"<=", Op::Kind::less_equal, Level::order},
    {">", Op::Kind::greater, Level::order},
    {">=", Op::Kind::greater_equal, Level::order},
    {"+", Op::Kind::add, Level::sum},
    {"-", Op::Kind::subtract, Level::sum},
    {"*", Op::Kind::multiply, Level::product},
    {"/", Op::Kind::divide, Level::product},
    {"%", Op::Kind::remainder, Level::product},
}};

struct Function {
  std::string_view name;
  /// What follows the last argument. `clamp` is a `max` and then a `min`.
  Op::Kind kind;
  int arguments;
  std::string_view usage;

  bool takes_state() const { return kind == Op::Kind::in_state || kind == Op::Kind::time_in; }
};

constexpr std::array<Function, 9> functions = {{
    {"min", Op::Kind::min, 2, "min(a, b)"},
    {"max", Op::Kind::max, 2, "max(a, b)"},
    {"abs", Op::Kind::abs, 1, "abs(x)"},
    {"floor", Op::Kind::floor, 1, "floor(x)"},
    {"clamp", Op::Kind::min, 3, "clamp(x, lowest, highest)"},
    {"pow", Op::Kind::pow, 2, "pow(base, exponent)"},
    {"random", Op::Kind::random, 0, "random()"},
    {"in", Op::Kind::in_state, 1, "in(state)"},
    {"time_in", Op::Kind::time_in, 1, "time_in(state)"},
}};

const Operator* find_operator(std::string_view text) {
  const auto found = std::ranges::find(operators, text, &Operator::text);
  return found != operators.end() ? &*found : nullptr;
}

const Function* find_function(std::string_view name) {
  const auto found = std::ranges::find(functions, name, &Function::name);
  return found != functions.end() ? &*found : nullptr;
}

std::string noun(ValueType type) { return type == ValueType::number ? "a number" : "true or false"; }

bool fits(ValueType found, ValueType wanted) {
  return found == wanted || found == ValueType::unknown || wanted == ValueType::unknown;
}

std::string hint_for_symbol(std::string_view symbol) {
  if (symbol == "=") return "write '==' to compare; a 'set' action assigns";
  if (symbol == "&") return "write 'and'";
  if (symbol == "|") return "write 'or'";
  if (symbol == "^" || symbol == "**") return "write pow(base, exponent)";
  if (symbol == "?") return "an 'if' action chooses between two lists of actions";
  if (symbol == "$") return "a variable is written without '$'";
  return {};
}

/// Precedence climbing, with types checked and code written on the way.
class Parser {
 public:
  Parser(const Word& source, const Vocabulary& vocabulary, ExpressionCode& code)
      : source_(source), vocabulary_(vocabulary), code_(code), rest_(source.text), token_(take_token(rest_)) {}

  Expression compile(ValueType wanted, Report& report) {
    const std::size_t first = code_.ops.size();
    const ValueType type = parse(Level::all);
    if (token_.kind != Token::Kind::end) fail_at_token("an operator");
    if (!fits(type, wanted)) {
      mistype("this expression must give " + noun(wanted) + ", but it gives " + noun(type),
              wanted == ValueType::boolean ? "compare it with something, as in 'x > 0'" : "");
    }
    if (report_faults(report)) {
      code_.ops.resize(first);
      return {};
    }
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(code_.ops.size() - first),
            static_cast<std::uint32_t>(deepest_stack_), &source_};
  }

 private:
  struct Fault {
    Code code;
    std::string message;
    std::string hint;
  };

  bool report_faults(Report& report) {
    const auto add = [&](const Fault& fault) { report.add(fault.code, source_.place, fault.message, fault.hint); };
    if (syntax_fault_) {
      add(*syntax_fault_);
      return true;
    }
    for (const Fault& fault : unknown_names_) {
      if (vocabulary_.incomplete) {
        report.add_silent_error();
      } else {
        add(fault);
      }
    }
    if (type_fault_) add(*type_fault_);
    return type_fault_ || !unknown_names_.empty();
  }

  // Ends the text, so that every loop above winds up by itself.
  void fail(std::string message, std::string hint = {}, Code code = Code::expression) {
    if (!syntax_fault_) syntax_fault_ = Fault{code, std::move(message), std::move(hint)};
    rest_ = {};
    token_ = {};
  }

  void fail_at_token(const std::string& expected, std::string hint = {}) {
    if (token_.kind == Token::Kind::end) return fail("the expression ends where " + expected + " should come", hint);
    if (token_.kind == Token::Kind::unclosed_quote) return fail("a quote in this expression is not closed");
    if (hint.empty()) hint = hint_for_symbol(token_.text);
    fail("the expression has " + quote(token_.text) + " where " + expected + " should come", std::move(hint));
  }

  void mistype(std::string message, std::string hint = {}) {
    if (!type_fault_) type_fault_ = Fault{Code::expression, std::move(message), std::move(hint)};
  }

  void require(ValueType found, ValueType wanted, std::string_view user) {
    if (!fits(found, wanted)) mistype(quote(user) + " needs " + noun(wanted) + ", but is given " + noun(found));
  }

  void note_unknown(std::string_view kind, std::string_view name, std::string hint) {
    if (unknown_hashes_.insert(Name(name).hash(), 0) != none) return;
    unknown_names_.push_back(
        {Code::unknown_name, "there is no " + std::string(kind) + " named " + quote(name), std::move(hint)});
  }

  Token take() { return std::exchange(token_, take_token(rest_)); }

  bool accept(std::string_view text) {
    if (token_.text != text) return false;
    take();
    return true;
  }

  void emit(Op op, int stack_change) {
    code_.ops.push_back(op);
    stack_ += stack_change;
    deepest_stack_ = std::max(deepest_stack_, stack_);
  }

  void emit_named(Op::Kind kind, std::string_view name) {
    emit({kind, static_cast<std::uint32_t>(code_.names.size())}, 1);
    code_.names.emplace_back(name);
  }

  /// Parses what binds more tightly than `level`.
  ValueType parse(Level level) {
    ValueType type = parse_operand();
    for (const Operator* next = find_operator(token_.text); next != nullptr && next->level > level;
         next = find_operator(token_.text)) {
      take();
      type = next->level <= Level::and_ ? parse_logic(*next, type) : parse_binary(*next, type);
    }
    return type;
  }

  ValueType parse_nested(Level level) {
    if (nesting_ == deepest_expression) {
      fail("this expression is nested more than " + std::to_string(deepest_expression) + " levels deep",
           "work out a part of it in a variable first", Code::limit);
      return ValueType::unknown;
    }
    ++nesting_;
    const ValueType type = parse(level);
    --nesting_;
    return type;
  }

  ValueType parse_logic(const Operator& logic, ValueType left) {
    require(left, ValueType::boolean, logic.text);
    const std::size_t jump = code_.ops.size();
    emit({logic.kind}, -1);
    require(parse(logic.level), ValueType::boolean, logic.text);
    code_.ops[jump].index = static_cast<std::uint32_t>(code_.ops.size() - jump - 1);
    return ValueType::boolean;
  }

  ValueType parse_binary(const Operator& binary, ValueType left) {
    const ValueType right = parse(binary.level);
    emit({binary.kind}, -1);
    if (binary.level == Level::equality) {
      if (!fits(left, right)) mistype(quote(binary.text) + " compares a number with true or false");
      return ValueType::boolean;
    }
    if (binary.level == Level::order && left == ValueType::boolean) {
      mistype(quote(binary.text) + " needs a number, but is given true or false",
              "comparisons do not chain: write 'a < x and x < b'");
    }
    require(left, ValueType::number, binary.text);
    require(right, ValueType::number, binary.text);
    return binary.level == Level::order ? ValueType::boolean : ValueType::number;
  }

  ValueType parse_operand() {
    const std::string_view text = token_.text;
    if (accept("not") || accept("!")) {
      require(parse_nested(Level::not_), ValueType::boolean, text);
      emit({Op::Kind::not_}, 0);
      return ValueType::boolean;
    }
    if (accept("-") || accept("+")) {
      require(parse_nested(Level::sign), ValueType::number, text);
      if (text == "-") emit({Op::Kind::negate}, 0);
      return ValueType::number;
    }
    if (accept("(")) {
      const ValueType type = parse_nested(Level::all);
      if (!accept(")")) fail_at_token("')'");
      return type;
    }
    if (token_.kind == Token::Kind::number) return parse_number();
    if (token_.kind == Token::Kind::quoted) return look_up(take().name());
    if (token_.kind == Token::Kind::word && find_operator(text) == nullptr) return parse_word();
    fail_at_token("a value");
    return ValueType::unknown;
  }

  ValueType parse_number() {
    const std::string_view text = take().text;
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (end != text.data() + text.size()) {
      fail(quote(text) + " is not a number", text.ends_with('s') ? "in an expression a time is in seconds: 0.25" : "");
    } else if (error != std::errc()) {
      fail(quote(text) + " does not fit in a number", {}, Code::out_of_range);
    }
    emit({Op::Kind::constant, 0, number}, 1);
    return ValueType::number;
  }

  ValueType parse_word() {
    const std::string_view word = take().text;
    if (word == "true" || word == "false") {
      emit({Op::Kind::constant, 0, word == "true" ? 1.0 : 0.0}, 1);
      return ValueType::boolean;
    }
    if (accept("(")) return parse_call(word);
    if (word != "event" || !accept(".")) return look_up(word);
    if (token_.kind != Token::Kind::word && token_.kind != Token::Kind::quoted) fail_at_token("a number's name");
    emit_named(Op::Kind::event_number, take().name());
    return ValueType::number;
  }

  ValueType look_up(std::string_view name) {
    if (const std::uint32_t variable = vocabulary_.variables.find(name); variable != none) {
      emit({Op::Kind::variable, variable}, 1);
      return type_of(vocabulary_.variable_defs[variable]);
    }
    if (vocabulary_.host_guards.find(name) != none) {
      emit_named(Op::Kind::host_guard, name);
      return ValueType::boolean;
    }
    note_unknown("variable or host guard", name, hint_for_name(name));
    return ValueType::unknown;
  }

  std::string hint_for_name(std::string_view name) const {
    if (const Function* function = find_function(name)) return "write " + std::string(function->usage);
    if (vocabulary_.states.find(name) != none) return "for the state, write in('" + std::string(name) + "')";
    std::string_view nearest = vocabulary_.variables.nearest(name);
    if (nearest.empty()) nearest = vocabulary_.host_guards.nearest(name);
    for (const std::string_view truth : {"true", "false"}) {
      if (nearest.empty() && is_near_miss(name, truth)) nearest = truth;
    }
    return did_you_mean(nearest);
  }

  ValueType parse_call(std::string_view name) {
    const Function* function = find_function(name);
    if (function == nullptr) return parse_unknown_call(name);
    if (function->takes_state()) return parse_state_call(*function);

    int count = 0;
    for (bool more = token_.text != ")"; more; more = accept(",")) {
      require(parse_nested(Level::all), ValueType::number, name);
      if (++count == 2 && function->arguments == 3) emit({Op::Kind::max}, -1);
    }
    if (!accept(")")) fail_at_token("')'");
    if (count != function->arguments) {
      fail(quote(name) + " takes " + std::to_string(function->arguments) +
               (function->arguments == 1 ? " argument" : " arguments") + ", not " + std::to_string(count),
           "write " + std::string(function->usage));
    }
    emit({function->kind}, 1 - std::min(count, 2));
    return ValueType::number;
  }

  ValueType parse_unknown_call(std::string_view name) {
    if (vocabulary_.host_guards.find(name) != none || vocabulary_.variables.find(name) != none) {
      fail(quote(name) + " is not a function", "write it without brackets");
      return ValueType::unknown;
    }
    const auto near =
        std::ranges::find_if(functions, [&](const Function& one) { return is_near_miss(name, one.name); });
    fail("there is no function named " + quote(name),
         near != functions.end() ? did_you_mean(near->name)
                                 : "the functions are min, max, abs, floor, clamp, pow, random, in and time_in",
         Code::unknown_name);
    return ValueType::unknown;
  }

  ValueType parse_state_call(const Function& function) {
    const std::string usage = "write " + std::string(function.usage) + ", and quote a name with odd characters: 'a-1'";
    if (token_.kind != Token::Kind::word && token_.kind != Token::Kind::quoted && token_.kind != Token::Kind::number) {
      fail_at_token("a state's name", usage);
    }
    const std::string_view name = take().name();
    if (!accept(")")) fail_at_token("')'", usage);
    const std::uint32_t state = vocabulary_.states.find(name);
    if (state == none) note_unknown("state", name, did_you_mean(vocabulary_.states.nearest(name)));
    emit({function.kind, state}, 1);
    return function.kind == Op::Kind::in_state ? ValueType::boolean : ValueType::number;
  }

  const Word& source_;
  const Vocabulary& vocabulary_;
  ExpressionCode& code_;
  std::string_view rest_;
  Token token_;
  int nesting_ = 0;
  int stack_ = 0;
  int deepest_stack_ = 0;

  std::optional<Fault> syntax_fault_;
  std::optional<Fault> type_fault_;
  std::vector<Fault> unknown_names_;
  NameMap unknown_hashes_;
};

}  // namespace

bool Expression::uses(const ExpressionCode& code, Op::Kind kind) const {
  return std::ranges::any_of(ops(code), [&](const Op& op) { return op.kind == kind; });
}

ValueType type_of(const VariableDef& variable) {
  if (variable.broken) return ValueType::unknown;
  return variable.is_boolean ? ValueType::boolean : ValueType::number;
}

Expression compile_expression(const Word& source, ValueType wanted, const Vocabulary& vocabulary, ExpressionCode& code,
                              Report& report) {
  return source.empty() ? Expression() : Parser(source, vocabulary, code).compile(wanted, report);
}

}  // namespace kinecue::detail::machines
