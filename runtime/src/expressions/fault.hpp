// A mistake in an expression, and its place within the text.
#pragma once

#include <string>

#include "core/report.hpp"
#include "expressions/lexer.hpp"

namespace kinecue::detail::expressions {

struct Fault {
  Code code;
  /// The token that is wrong, or the operator or function that is given the wrong type. For a result of the wrong
  /// type, the whole text.
  Excerpt where;
  std::string message;
  std::string hint;
  /// It counts as an error, but gets no message.
  bool is_silent = false;
};

}  // namespace kinecue::detail::expressions
