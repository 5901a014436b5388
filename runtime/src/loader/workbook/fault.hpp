// What ends the reading of a workbook. It is thrown inside this folder, and `Workbook` reports it.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "core/report.hpp"
#include "loader/wording/phrases.hpp"

namespace kinecue::detail::xlsx {

struct Fault {
  Code code = Code::syntax;
  std::string message;
  std::string hint;
};

/// Text from the file, which may be of any length, in quotes.
inline std::string excerpt(std::string_view text) { return quote(clipped(text)); }

[[noreturn]] inline void refuse(std::string message, std::string hint) {
  throw Fault{Code::syntax, std::move(message), std::move(hint)};
}

[[noreturn]] inline void refuse_as_damaged(const std::string& cause) {
  refuse("this workbook is damaged: " + cause, "restore it, or open it in a spreadsheet program and save it again");
}

[[noreturn]] inline void refuse_as_too_large(std::string message) {
  throw Fault{Code::limit, std::move(message), "split the table over several workbooks"};
}

[[noreturn]] inline void refuse_as_encrypted() {
  refuse("this workbook is encrypted", "save a copy with no password to open it");
}

}  // namespace kinecue::detail::xlsx
