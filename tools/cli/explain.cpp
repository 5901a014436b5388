#include <algorithm>
#include <iostream>
#include <string>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/explanations.hpp"
#include "defs/scope.hpp"
#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"
#include "loader/wording/codes.hpp"

namespace kinecue::cli {
namespace {

constexpr std::string_view manual_introduction = R"(# Diagnostics

<!-- Written by `kinecue explain --markdown` from tools/cli/explanations.cpp. -->

`kinecue validate` and `kinecue::load` give the same diagnostics: every problem in one run, one for each mistake, and
none that only follow from another. Data with warnings loads; data with an error does not. The codes are stable, and
`kinecue explain CODE` prints an entry of this page. [The command's page](cli.md#validate) has the output formats.

A bad value is marked at the value, a bad key at the key, a missing key at the map that lacks it, and a repeated key or
name at the later one. A hint names a near miss: a name that is one edit or swap away, or two from eight letters up.

| Code | Severity | Meaning |
|---|---|---|
)";

const char* severity_of(const Explanation& explanation) { return is_error(explanation.code) ? "error" : "warning"; }

std::string wrapped(std::string_view paragraph, std::size_t width) {
  std::string lines;
  while (paragraph.size() > width) {
    const std::size_t space = paragraph.rfind(' ', width);
    lines.append(paragraph.substr(0, space)) += '\n';
    paragraph.remove_prefix(space + 1);
  }
  return lines.append(paragraph) += '\n';
}

std::string indented(std::string_view block) {
  std::string lines;
  for (std::size_t at = 0; at < block.size(); at = detail::line_end(block, at) + 1) {
    lines.append("    ").append(block.substr(at, detail::line_end(block, at) - at)) += '\n';
  }
  return lines;
}

void print_entry(const Explanation& explanation) {
  std::cout << severity_of(explanation) << '[' << name_of(explanation.code) << "]: " << explanation.summary << "\n\n"
            << wrapped(explanation.details, 79) << "\nExample:\n\n"
            << indented(explanation.example) << "\nFix:\n\n"
            << indented(explanation.fix);
}

void print_list() {
  for (const Explanation& explanation : explanations()) {
    std::string head = std::string(severity_of(explanation)) + '[' + std::string(name_of(explanation.code)) + ']';
    head.resize(28, ' ');
    std::cout << head << explanation.summary << '\n';
  }
}

void print_manual() {
  std::cout << manual_introduction;
  for (const Explanation& explanation : explanations()) {
    const std::string_view name = name_of(explanation.code);
    std::cout << "| [`" << name << "`](#" << name << ") | " << severity_of(explanation) << " | " << explanation.summary
              << " |\n";
  }
  for (const Explanation& explanation : explanations()) {
    // The manual's own test expects a diagnostic of each block that is marked, and gives it no assets.
    const bool fails_alone = explanation.language != "text" && explanation.code != detail::Code::missing_asset;
    std::cout << "\n## " << name_of(explanation.code) << "\n\n"
              << wrapped(std::string(explanation.summary) + ' ' + std::string(explanation.details), 120) << "\n```"
              << explanation.language << (fails_alone ? " invalid\n" : "\n") << explanation.example
              << "\n```\n\nFix:\n\n```" << explanation.language << '\n'
              << explanation.fix << "\n```\n";
  }
}

int explain_code(const std::string& code) {
  std::string_view nearest;
  for (const Explanation& explanation : explanations()) {
    const std::string_view name = name_of(explanation.code);
    if (detail::fold_spelling(code) == detail::fold_spelling(name)) {
      print_entry(explanation);
      return exit_fine;
    }
    if (nearest.empty() && detail::is_near_miss(code, name)) nearest = name;
  }
  return refuse("there is no diagnostic code " + detail::quote(code) + "; " +
                (nearest.empty() ? "'kinecue explain' lists them" : detail::did_you_mean(nearest)));
}

}  // namespace

int explain(const ExplainOptions& options) {
  if (!options.code.empty()) return explain_code(options.code);
  options.markdown ? print_manual() : print_list();
  return exit_fine;
}

}  // namespace kinecue::cli
