#include <algorithm>
#include <cctype>
#include <iostream>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/explanations.hpp"
#include "cli/text.hpp"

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

const char* severity_of(const Explanation& explanation) {
  return explanation.severity == Severity::error ? "error" : "warning";
}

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
  std::string lines = "    ";
  for (const char letter : block) lines.append(1, letter).append(letter == '\n' ? "    " : "");
  return lines += '\n';
}

void print_entry(const Explanation& explanation) {
  std::cout << severity_of(explanation) << '[' << explanation.code << "]: " << explanation.summary << "\n\n"
            << wrapped(explanation.details, 79) << "\nExample:\n\n"
            << indented(explanation.example) << "\nFix:\n\n"
            << indented(explanation.fix);
}

void print_list() {
  for (const Explanation& explanation : explanations()) {
    std::string head = std::string(severity_of(explanation)) + '[' + std::string(explanation.code) + ']';
    head.resize(28, ' ');
    std::cout << head << explanation.summary << '\n';
  }
}

void print_manual() {
  std::cout << manual_introduction;
  for (const Explanation& explanation : explanations()) {
    const std::string_view name = explanation.code;
    std::cout << "| [`" << name << "`](#" << name << ") | " << severity_of(explanation) << " | " << explanation.summary
              << " |\n";
  }
  for (const Explanation& explanation : explanations()) {
    // The manual's own test expects a diagnostic of each block that is marked, and gives it no assets.
    const bool fails_alone = explanation.language != "text" && explanation.code != "missing-asset";
    std::cout << "\n## " << explanation.code << "\n\n"
              << wrapped(std::string(explanation.summary) + ' ' + std::string(explanation.details), 120) << "\n```"
              << explanation.language << (fails_alone ? " invalid\n" : "\n") << explanation.example
              << "\n```\n\nFix:\n\n```" << explanation.language << '\n'
              << explanation.fix << "\n```\n";
  }
}

/// What `unknown-name`, `unknown_name` and `UnknownName` share.
std::string letters_of(std::string_view code) {
  std::string letters;
  for (const char letter : code) {
    if (letter == '-' || letter == '_' || letter == ' ') continue;
    letters += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return letters;
}

int explain_code(const std::string& code) {
  std::vector<std::string_view> codes;
  for (const Explanation& explanation : explanations()) {
    if (letters_of(code) == letters_of(explanation.code)) {
      print_entry(explanation);
      return exit_fine;
    }
    codes.push_back(explanation.code);
  }
  const std::string hint = suggestion(code, codes);
  return refuse("there is no diagnostic code " + quote(code) + "; " +
                (hint.empty() ? "'kinecue explain' lists them" : hint));
}

}  // namespace

int explain(const ExplainOptions& options) {
  if (!options.code.empty()) return explain_code(options.code);
  options.markdown ? print_manual() : print_list();
  return exit_fine;
}

}  // namespace kinecue::cli
