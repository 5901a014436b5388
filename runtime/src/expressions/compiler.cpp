#include "expressions/compiler.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>

#include "core/look_alikes.hpp"
#include "core/name_map.hpp"
#include "core/number_text.hpp"
#include "expressions/builtins.hpp"
#include "expressions/code_writer.hpp"
#include "expressions/hints.hpp"
#include "expressions/lexer.hpp"
#include "expressions/type_checker.hpp"
#include "kinecue/name.hpp"

namespace kinecue::detail::expressions {
namespace {

const BinaryOperator* find_operator(std::string_view text) {
  const auto found = std::ranges::find(binary_operators, text, &BinaryOperator::text);
  return found != binary_operators.end() ? &*found : nullptr;
}

template <class Function>
const Function* find_function(std::span<const Function> functions, std::string_view name) {
  const auto found = std::ranges::find(functions, name, &Function::name);
  return found != functions.end() ? &*found : nullptr;
}

/// Parses by precedence climbing, in one pass. Each `parse_` function writes the code of what it has read, and returns
/// its type.
class Parser {
 public:
  Parser(std::string_view text, std::uint32_t offset, Vocabulary& vocabulary, CodeWriter& writer)
      : text_(text), vocabulary_(vocabulary), writer_(writer), token_(token_from(text, offset)) {}

  std::vector<Fault> parse_to_end(Type wanted) {
    result_ = parse(Precedence::lowest);
    if (token_.kind != Token::Kind::end) fail_at_token("an operator");
    if (syntax_fault_) return {std::move(*syntax_fault_)};
    types_.check_result(result_.type, wanted, {text_, 0});
    std::vector<Fault> faults = std::move(unknown_names_);
    if (types_.fault()) faults.push_back(*types_.fault());
    return faults;
  }

  Typed result() const { return result_; }

  /// The first token that was not read.
  const Token& unread_token() const { return syntax_fault_ ? token_at_fault_ : token_; }

 private:
  Token take() { return std::exchange(token_, token_from(text_, token_.end())); }

  bool accept(std::string_view text) {
    if (token_.text != text) return false;
    take();
    return true;
  }

  /// Keeps the first fault of syntax, and skips to the end of the text so that all the callers' loops stop.
  void fail(Excerpt where, std::string message, std::string hint = {}, Code code = Code::expression) {
    if (syntax_fault_) return;
    syntax_fault_ = Fault{code, where, std::move(message), std::move(hint)};
    token_at_fault_ = std::exchange(token_, token_from(text_, static_cast<std::uint32_t>(text_.size())));
  }

  void fail_at_token(std::string_view expected, std::string hint = {}) {
    const std::string ending = " where " + std::string(expected) + " should come";
    if (token_.kind == Token::Kind::end) return fail(token_, "the expression ends" + ending, std::move(hint));
    if (token_.kind == Token::Kind::unclosed_quote) return fail(token_, "a quote in this expression is not closed");
    if (hint.empty()) hint = hint_for_symbol(token_.text, vocabulary_);
    fail(token_, "the expression has " + quote(token_.text) + ending, std::move(hint));
  }

  void expect_closing(std::string_view bracket) {
    if (accept(bracket)) return;
    const bool may_be_cut = token_.kind == Token::Kind::end;
    fail_at_token(quote(bracket), may_be_cut ? "in YAML, put quotes round an expression that has a comma" : "");
  }

  /// Parses the operators that bind more tightly than `precedence`.
  Typed parse(Precedence precedence) {
    Typed left = parse_operand();
    for (const BinaryOperator* next = find_operator(token_.text); next != nullptr && next->precedence > precedence;
         next = find_operator(token_.text)) {
      left = next->precedence <= Precedence::and_ ? parse_and_or(*next, left.type) : parse_binary(*next, left);
    }
    return left;
  }

  Typed parse_nested(Precedence precedence = Precedence::lowest) {
    if (nesting_ == deepest_expression) {
      fail(token_, "this expression is nested more than " + std::to_string(deepest_expression) + " levels deep",
           "work out a part of it in a variable first", Code::limit);
      return Type::unknown;
    }
    ++nesting_;
    const Typed typed = parse(precedence);
    --nesting_;
    return typed;
  }

  Typed parse_and_or(const BinaryOperator& binary, Type left) {
    const Token written = take();
    types_.check_operand(left, Type::boolean, written);
    const std::size_t jump = writer_.add({binary.op});
    types_.check_operand(parse(binary.precedence).type, Type::boolean, written);
    writer_.end_jump(jump);
    return Type::boolean;
  }

  Typed parse_binary(const BinaryOperator& binary, Typed left) {
    const Token written = take();
    const Typed right = parse(binary.precedence);
    const Type result = types_.check_binary(binary, left.type, right.type, written);
    writer_.add({result == Type::vector ? *binary.vector_op : binary.op});
    return {result, std::max(left.size, right.size)};
  }

  Typed parse_operand() {
    const Token first = token_;
    if (accept("not") || accept("!")) {
      types_.check_operand(parse_nested(Precedence::not_).type, Type::boolean, first);
      writer_.add({Op::Kind::not_});
      return Type::boolean;
    }
    if (accept("-") || accept("+")) {
      const Typed operand = parse_nested(Precedence::sign);
      if (operand.type == Type::boolean) types_.check_operand(operand.type, Type::number, first);
      if (first.text == "-") writer_.add({operand.type == Type::vector ? Op::Kind::negate_vector : Op::Kind::negate});
      return operand.type == Type::boolean ? Type::number : operand;
    }
    const Typed value = parse_value();
    const bool has_components = value.type == Type::vector || value.type == Type::unknown;
    return has_components && accept(".") ? parse_component(value) : value;
  }

  Typed parse_value() {
    const Token first = token_;
    if (accept("(")) {
      const Typed inner = parse_nested();
      expect_closing(")");
      return inner;
    }
    if (accept("[")) return parse_vector(first);
    if (vocabulary_.has_parameters() && accept("$")) return parse_parameter();
    if (first.kind == Token::Kind::number) return parse_number();
    if (first.kind == Token::Kind::quoted) return parse_name(take().name());
    if (first.kind == Token::Kind::word && find_operator(first.text) == nullptr) return parse_word();
    fail_at_token("a value");
    return Type::unknown;
  }

  /// From just after the point.
  Typed parse_component(Typed vector) {
    const std::size_t found =
        token_.text.size() == 1 ? std::string_view("xyzwrgba").find(token_.text) : std::string::npos;
    if (vector.type == Type::unknown && token_.kind == Token::Kind::word) {
      take();
      return Type::unknown;
    }
    if (found == std::string::npos) {
      fail_at_token("a component", "a vector has x, y, z and w, or r, g, b and a");
      return Type::unknown;
    }
    types_.check_component(vector, found % 4, take());
    writer_.add({.kind = Op::Kind::component, .index = static_cast<std::uint32_t>(found % 4)});
    return Type::number;
  }

  /// From just after the opening bracket.
  Typed parse_vector(Excerpt bracket) {
    std::uint32_t size = 0;
    do {
      types_.check_operand(parse_nested().type, Type::number, bracket);
      ++size;
    } while (accept(","));
    expect_closing("]");
    if (size < 2 || size > 4) fail(bracket, "a vector has 2 to 4 numbers, not " + std::to_string(size));
    writer_.add({.kind = Op::Kind::make_vector, .index = size});
    return {Type::vector, static_cast<std::uint8_t>(size)};
  }

  Typed parse_parameter() {
    if (token_.kind != Token::Kind::word) {
      fail_at_token("a parameter's name");
      return Type::unknown;
    }
    const Token name = take();
    return add_term(vocabulary_.resolve_parameter(name), name);
  }

  Typed parse_number() {
    const Token written = take();
    const std::string_view text = written.text;
    const LeadingNumber read = read_leading_number(text);
    const double number = read.fits ? read.value : 0;
    const std::string_view unit = text.substr(read.length);
    if (!unit.empty() && unit != "s" && unit != "ms") {
      fail(written, quote(text) + " is not a number", text.ends_with('s') ? "write a time as 250ms or 1.5s" : "");
    } else if (!read.fits) {
      fail(written, quote(text) + " does not fit in a number", {}, Code::out_of_range);
    }
    writer_.add({.kind = Op::Kind::constant, .number = unit == "ms" ? number / 1000 : number});
    return Type::number;
  }

  Typed parse_word() {
    const Token word = take();
    if (word.text == "true" || word.text == "false") {
      writer_.add({.kind = Op::Kind::constant, .number = word.text == "true" ? 1.0 : 0.0});
      return Type::boolean;
    }
    return accept("(") ? parse_call(word) : parse_name(word);
  }

  /// A name alone, or with a member.
  Typed parse_name(Excerpt name) {
    const std::string_view expected = vocabulary_.describe_member(name.text);
    if (expected.empty() || !accept(".")) return add_name(name);
    if (token_.kind != Token::Kind::word && token_.kind != Token::Kind::quoted) {
      fail_at_token(expected);
      return Type::unknown;
    }
    const Excerpt member = take().name();
    const Meaning meaning = vocabulary_.resolve_member(name, member);
    const auto* unknown = std::get_if<UnknownName>(&meaning);
    return add_term(meaning, unknown != nullptr && unknown->is_object ? name : member);
  }

  /// From just after the opening bracket.
  Typed parse_call(Excerpt name) {
    if (const auto* builtin = find_function<BuiltinFunction>(builtin_functions, name.text)) {
      return parse_builtin(name, *builtin);
    }
    if (const HostFunction* function = find_function(vocabulary_.functions(), name.text)) {
      if (!function->argument.empty()) return parse_name_argument(*function);
      check_count(name, function->usage, 0, parse_arguments([](std::uint32_t /*index*/, Typed /*argument*/) {}));
      return add_term(vocabulary_.resolve_call(*function, {{}, name.end()}), name);
    }
    if (vocabulary_.defines(name.text)) {
      fail(name, quote(name.text) + " is not a function", "write it without brackets");
    } else {
      fail(name, "there is no function named " + quote(name.text), hint_for_function(name.text, vocabulary_),
           Code::unknown_name);
    }
    return Type::unknown;
  }

  Typed parse_builtin(Excerpt name, const BuiltinFunction& function) {
    using enum BuiltinFunction::Signature;
    const BuiltinFunction::Signature signature = function.signature;
    Typed result = signature == vector ? Type::vector : Type::number;
    const std::uint32_t count = parse_arguments([&](std::uint32_t index, Typed argument) {
      if (signature == pick || (signature == lerp && index < 2)) {
        result = index == 0 ? argument : types_.check_alike(result, argument, name);
      } else {
        types_.check_operand(argument.type, signature == measure || signature == vector ? Type::vector : Type::number,
                             name);
      }
      if (signature == vector) result.size = argument.size;
      if (index == 1 && function.inner_op) writer_.add({*function.inner_op});
    });
    if (signature == lerp && result.type == Type::boolean) types_.check_operand(result.type, Type::number, name);
    if (signature == random || signature == pick) {
      const Term chance = vocabulary_.chance();
      writer_.add({Op::Kind::term, chance.kind, chance.index});
    }
    if (signature == random && count == 0) return result;
    if (signature != pick || count == 0) check_count(name, function.usage, function.argument_count, count);

    Op op = {function.op, result.size, count};
    if (result.type == Type::vector && signature == pick) op.kind = Op::Kind::pick_vector;
    if (result.type == Type::vector && signature == lerp) op.kind = Op::Kind::lerp_vectors;
    writer_.add(op);
    return result;
  }

  /// Returns how many there were.
  template <class Visit>
  std::uint32_t parse_arguments(const Visit& visit) {
    std::uint32_t count = 0;
    for (bool more = token_.text != ")"; more; more = accept(",")) visit(count++, parse_nested());
    expect_closing(")");
    return count;
  }

  void check_count(Excerpt function, std::string_view usage, std::uint32_t wanted, std::uint32_t count) {
    if (count == wanted) return;
    fail(function,
         quote(function.text) + " takes " + std::to_string(wanted) + (wanted == 1 ? " argument" : " arguments") +
             ", not " + std::to_string(count),
         "write " + std::string(usage));
  }

  Typed parse_name_argument(const HostFunction& function) {
    const std::string usage = "write " + std::string(function.usage) + ", and quote a name with odd characters: 'a-1'";
    if (token_.kind != Token::Kind::word && token_.kind != Token::Kind::quoted && token_.kind != Token::Kind::number) {
      fail_at_token(function.argument, usage);
      return Type::unknown;
    }
    const Excerpt argument = take().name();
    if (!accept(")")) fail_at_token("')'", usage);
    return add_term(vocabulary_.resolve_call(function, argument), argument);
  }

  Typed add_name(Excerpt name) {
    Meaning meaning = vocabulary_.resolve_name(name);
    if (auto* unknown = std::get_if<UnknownName>(&meaning)) {
      unknown->hint = hint_for_name(name.text, unknown->hint, vocabulary_);
    }
    return add_term(meaning, name);
  }

  Typed add_term(const Meaning& meaning, Excerpt name) {
    if (const auto* found = std::get_if<TypedTerm>(&meaning)) {
      const Op::Kind kind = found->typed.type == Type::vector ? Op::Kind::vector_term : Op::Kind::term;
      writer_.add({kind, found->term.kind, found->term.index});
      return found->typed;
    }
    const UnknownName& unknown = *std::get_if<UnknownName>(&meaning);
    if (names_reported_.insert(Name(name.text).hash(), 0) == none) {
      unknown_names_.push_back({Code::unknown_name, name,
                                "there is no " + std::string(unknown.noun) + " named " + quote(name.text), unknown.hint,
                                unknown.is_silent});
    }
    return unknown.type;
  }

  std::string_view text_;
  Vocabulary& vocabulary_;
  CodeWriter& writer_;
  TypeChecker types_;
  /// The next token to read.
  Token token_;
  int nesting_ = 0;
  Typed result_;

  std::optional<Fault> syntax_fault_;
  Token token_at_fault_;
  std::vector<Fault> unknown_names_;
  NameMap names_reported_;
};

/// A fault at the very end is shown on the last token.
std::string_view part_at_fault(std::string_view text, Excerpt where) {
  if (where.offset == text.size()) {
    for (Token token = token_from(text, 0); token.kind != Token::Kind::end; token = token_from(text, token.end())) {
      where = token;
    }
  }
  return text.substr(where.offset, where.text.size());
}

}  // namespace

Compilation compile(const Word& source, Type wanted, Vocabulary& vocabulary, ExpressionCode& code) {
  if (source.empty()) return {};
  CodeWriter writer(code);
  Parser parser(source.text, 0, vocabulary, writer);
  std::vector<Fault> faults = parser.parse_to_end(wanted);
  if (faults.empty()) return {writer.finish(source, parser.result()), {}};
  writer.discard();
  // The lexer takes such a character for a letter, so the parser's faults would not name the cause.
  for (std::uint32_t at = 0; at < source.text.size(); ++at) {
    if (const LookAlike* mark = look_alike_at(std::string_view(source.text).substr(at))) {
      const Excerpt where = {std::string_view(source.text).substr(at, mark->written.size()), at};
      return {{}, {{Code::expression, where, mark->message(), mark->hint()}}};
    }
  }
  return {{}, std::move(faults)};
}

Expression compile(const Word& source, Type wanted, Vocabulary& vocabulary, ExpressionCode& code, Report& report) {
  Compilation compilation = compile(source, wanted, vocabulary, code);
  if (compilation.faults.empty()) return compilation.expression;
  const auto text = std::make_shared<const std::string>(source.text);
  for (Fault& fault : compilation.faults) {
    if (fault.is_silent) {
      report.add_silent_error();
      continue;
    }
    Problem& problem = report.add(fault.code, source.place, std::move(fault.message), std::move(fault.hint));
    problem.value_text = text;
    problem.part = part_at_fault(*text, fault.where);
  }
  return compilation.expression;
}

bool looks_like_expression(std::string_view text) {
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    const LookAlike* mark = static_cast<unsigned char>(text[at]) >= 0x80 ? look_alike_at(text.substr(at)) : nullptr;
    if (mark != nullptr && mark->is_arithmetic) return true;
  }
  Token before;
  for (Token token = token_from(text, 0); token.kind != Token::Kind::end;) {
    const Token after = token_from(text, token.end());
    const bool is_inner = before.kind != Token::Kind::end && after.kind != Token::Kind::end;
    const bool leads_word = (token.text == "$" || token.text == ".") && after.kind == Token::Kind::word;
    if (token.text == "(" || token.text == "[" || leads_word || (is_inner && find_operator(token.text) != nullptr)) {
      return true;
    }
    before = std::exchange(token, after);
  }
  return false;
}

void resolve_all_names(std::string_view text, Vocabulary& vocabulary) {
  ExpressionCode code;
  CodeWriter writer(code);
  for (Token start = token_from(text, 0); start.kind != Token::Kind::end;) {
    Parser parser(text, start.offset, vocabulary, writer);
    parser.parse_to_end(Type::unknown);
    // A token that no expression can start with is skipped.
    start = token_from(text, std::max(parser.unread_token().offset, start.end()));
  }
}

}  // namespace kinecue::detail::expressions
