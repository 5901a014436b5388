#include "expressions/compiler.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>

#include "core/name_map.hpp"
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
    const Type type = parse(Precedence::lowest);
    if (token_.kind != Token::Kind::end) fail_at_token("an operator");
    if (syntax_fault_) return {std::move(*syntax_fault_)};
    types_.check_result(type, wanted, {text_, 0});
    std::vector<Fault> faults = std::move(unknown_names_);
    if (types_.fault()) faults.push_back(*types_.fault());
    return faults;
  }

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

  /// Parses the operators that bind more tightly than `precedence`.
  Type parse(Precedence precedence) {
    Type type = parse_operand();
    for (const BinaryOperator* next = find_operator(token_.text); next != nullptr && next->precedence > precedence;
         next = find_operator(token_.text)) {
      type = next->precedence <= Precedence::and_ ? parse_and_or(*next, type) : parse_binary(*next, type);
    }
    return type;
  }

  Type parse_nested(Precedence precedence) {
    if (nesting_ == deepest_expression) {
      fail(token_, "this expression is nested more than " + std::to_string(deepest_expression) + " levels deep",
           "work out a part of it in a variable first", Code::limit);
      return Type::unknown;
    }
    ++nesting_;
    const Type type = parse(precedence);
    --nesting_;
    return type;
  }

  Type parse_and_or(const BinaryOperator& binary, Type left) {
    const Token written = take();
    types_.check_operand(left, Type::boolean, written);
    const std::size_t jump = writer_.add({binary.op});
    types_.check_operand(parse(binary.precedence), Type::boolean, written);
    writer_.end_jump(jump);
    return Type::boolean;
  }

  Type parse_binary(const BinaryOperator& binary, Type left) {
    const Token written = take();
    const Type result = types_.check_binary(binary, left, parse(binary.precedence), written);
    writer_.add({result == Type::vector ? *binary.vector_op : binary.op});
    return result;
  }

  Type parse_operand() {
    const Token first = token_;
    if (accept("not") || accept("!")) {
      types_.check_operand(parse_nested(Precedence::not_), Type::boolean, first);
      writer_.add({Op::Kind::not_});
      return Type::boolean;
    }
    if (accept("-") || accept("+")) {
      types_.check_operand(parse_nested(Precedence::sign), Type::number, first);
      if (first.text == "-") writer_.add({Op::Kind::negate});
      return Type::number;
    }
    if (accept("(")) {
      const Type type = parse_nested(Precedence::lowest);
      if (!accept(")")) fail_at_token("')'");
      return type;
    }
    if (first.kind == Token::Kind::number) return parse_number();
    if (first.kind == Token::Kind::quoted) return add_name(take().name());
    if (first.kind == Token::Kind::word && find_operator(first.text) == nullptr) return parse_word();
    fail_at_token("a value");
    return Type::unknown;
  }

  Type parse_number() {
    const Token written = take();
    const std::string_view text = written.text;
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (end != text.data() + text.size()) {
      fail(written, quote(text) + " is not a number",
           text.ends_with('s') ? "in an expression a time is in seconds: 0.25" : "");
    } else if (error != std::errc()) {
      fail(written, quote(text) + " does not fit in a number", {}, Code::out_of_range);
    }
    writer_.add({.kind = Op::Kind::constant, .number = number});
    return Type::number;
  }

  Type parse_word() {
    const Token word = take();
    if (word.text == "true" || word.text == "false") {
      writer_.add({.kind = Op::Kind::constant, .number = word.text == "true" ? 1.0 : 0.0});
      return Type::boolean;
    }
    if (accept("(")) return parse_call(word);
    const std::string_view expected = vocabulary_.describe_member(word.text);
    if (expected.empty() || !accept(".")) return add_name(word);
    if (token_.kind != Token::Kind::word && token_.kind != Token::Kind::quoted) {
      fail_at_token(expected);
      return Type::unknown;
    }
    const Excerpt member = take().name();
    return add_term(vocabulary_.resolve_member(word, member), member);
  }

  /// From just after the opening bracket.
  Type parse_call(Excerpt name) {
    if (const auto* builtin = find_function<BuiltinFunction>(builtin_functions, name.text)) {
      parse_arguments(name, builtin->usage, builtin->argument_count, builtin->inner_op);
      writer_.add({builtin->op});
      return Type::number;
    }
    if (const HostFunction* function = find_function(vocabulary_.functions(), name.text)) {
      if (!function->argument.empty()) return parse_name_argument(*function);
      parse_arguments(name, function->usage, 0);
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

  void parse_arguments(Excerpt function, std::string_view usage, int wanted_count,
                       std::optional<Op::Kind> after_second = {}) {
    int count = 0;
    for (bool more = token_.text != ")"; more; more = accept(",")) {
      types_.check_operand(parse_nested(Precedence::lowest), Type::number, function);
      if (++count == 2 && after_second) writer_.add({*after_second});
    }
    if (!accept(")")) fail_at_token("')'");
    if (count == wanted_count) return;
    fail(function,
         quote(function.text) + " takes " + std::to_string(wanted_count) +
             (wanted_count == 1 ? " argument" : " arguments") + ", not " + std::to_string(count),
         "write " + std::string(usage));
  }

  Type parse_name_argument(const HostFunction& function) {
    const std::string usage = "write " + std::string(function.usage) + ", and quote a name with odd characters: 'a-1'";
    if (token_.kind != Token::Kind::word && token_.kind != Token::Kind::quoted && token_.kind != Token::Kind::number) {
      fail_at_token(function.argument, usage);
      return Type::unknown;
    }
    const Excerpt argument = take().name();
    if (!accept(")")) fail_at_token("')'", usage);
    return add_term(vocabulary_.resolve_call(function, argument), argument);
  }

  Type add_name(Excerpt name) {
    Meaning meaning = vocabulary_.resolve_name(name);
    if (auto* unknown = std::get_if<UnknownName>(&meaning)) {
      unknown->hint = hint_for_name(name.text, unknown->hint, vocabulary_);
    }
    return add_term(meaning, name);
  }

  Type add_term(const Meaning& meaning, Excerpt name) {
    if (const auto* found = std::get_if<TypedTerm>(&meaning)) {
      const Op::Kind kind = found->type == Type::vector ? Op::Kind::vector_term : Op::Kind::term;
      writer_.add({kind, found->term.kind, found->term.index});
      return found->type;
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

  std::optional<Fault> syntax_fault_;
  Token token_at_fault_;
  std::vector<Fault> unknown_names_;
  NameMap names_reported_;
};

}  // namespace

Compilation compile(const Word& source, Type wanted, Vocabulary& vocabulary, ExpressionCode& code) {
  if (source.empty()) return {};
  CodeWriter writer(code);
  std::vector<Fault> faults = Parser(source.text, 0, vocabulary, writer).parse_to_end(wanted);
  if (faults.empty()) return {writer.finish(source), {}};
  writer.discard();
  return {{}, std::move(faults)};
}

Expression compile(const Word& source, Type wanted, Vocabulary& vocabulary, ExpressionCode& code, Report& report) {
  Compilation compilation = compile(source, wanted, vocabulary, code);
  for (Fault& fault : compilation.faults) {
    if (fault.is_silent) {
      report.add_silent_error();
    } else {
      report.add(fault.code, source.place, std::move(fault.message), std::move(fault.hint));
    }
  }
  return compilation.expression;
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
