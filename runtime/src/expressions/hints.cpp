#include "expressions/hints.hpp"

#include <cstddef>
#include <vector>

#include "defs/foreign_names.hpp"
#include "defs/scope.hpp"
#include "expressions/builtins.hpp"

namespace kinecue::detail::expressions {
namespace {

struct FunctionUsage {
  std::string_view name;
  std::string_view usage;
};

std::vector<FunctionUsage> all_functions(const Vocabulary& vocabulary) {
  std::vector<FunctionUsage> all;
  for (const BuiltinFunction& function : builtin_functions) all.push_back({function.name, function.usage});
  for (const HostFunction& function : vocabulary.functions()) all.push_back({function.name, function.usage});
  return all;
}

}  // namespace

std::string hint_for_symbol(std::string_view symbol, const Vocabulary& vocabulary) {
  if (const std::string_view hint = vocabulary.hint_for_symbol(symbol); !hint.empty()) return std::string(hint);
  if (symbol == "=") return "write '==' to compare";
  if (symbol == "&") return "write 'and'";
  if (symbol == "|") return "write 'or'";
  if (symbol == "^" || symbol == "**") return "write pow(base, exponent)";
  return {};
}

std::string hint_for_name(std::string_view name, std::string_view host_hint, const Vocabulary& vocabulary) {
  for (const FunctionUsage& function : all_functions(vocabulary)) {
    if (function.name == name) return "write " + std::string(function.usage);
  }
  if (!host_hint.empty()) return std::string(host_hint);
  for (const std::string_view boolean : {"true", "false"}) {
    if (is_near_miss(name, boolean)) return did_you_mean(boolean);
  }
  return {};
}

std::string hint_for_function(std::string_view name, const Vocabulary& vocabulary) {
  if (const std::string_view hint = hint_for_foreign_function(name); !hint.empty()) return std::string(hint);
  const std::vector<FunctionUsage> functions = all_functions(vocabulary);
  std::string list = "the functions are ";
  for (std::size_t at = 0; at < functions.size(); ++at) {
    if (is_near_miss(name, functions[at].name)) return did_you_mean(functions[at].name);
    if (at > 0) list += at + 1 < functions.size() ? ", " : " and ";
    list += functions[at].name;
  }
  return list;
}

}  // namespace kinecue::detail::expressions
