#include "cli/test/junit.hpp"

#include <algorithm>
#include <string_view>

#include "kinecue/tooling.hpp"

namespace kinecue::cli {
namespace {

/// For an attribute, or for one line of an element's text.
std::string xml_line(std::string_view text) {
  const std::string safe = tooling::printable(text);
  std::string escaped;
  for (std::string_view rest = safe; !rest.empty(); rest.remove_prefix(1)) {
    // U+FFFE and U+FFFF are valid UTF-8, but XML has no way to write them.
    if (rest.starts_with("\xef\xbf\xbe") || rest.starts_with("\xef\xbf\xbf")) {
      escaped += "\xef\xbf\xbd";
      rest.remove_prefix(2);
    } else if (rest.front() == '&') {
      escaped += "&amp;";
    } else if (rest.front() == '<') {
      escaped += "&lt;";
    } else if (rest.front() == '>') {
      escaped += "&gt;";
    } else if (rest.front() == '"') {
      escaped += "&quot;";
    } else {
      escaped += rest.front();
    }
  }
  return escaped;
}

std::string xml_lines(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    escaped += xml_line(line) + '\n';
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return escaped;
}

std::string xml_attribute(const std::string& name, std::string_view value) {
  return ' ' + name + "=\"" + xml_line(value) + '"';
}

std::string test_case(const TestResult& result) {
  const std::string head = "    <testcase" + xml_attribute("classname", "kinecue") +
                           xml_attribute("name", result.name) + xml_attribute("file", result.name);
  if (result.verdict == TestResult::Verdict::passed) return head + "/>\n";
  const Diagnostic& first = *std::ranges::find(result.diagnostics, Severity::error, &Diagnostic::severity);
  const std::string element = result.verdict == TestResult::Verdict::failed ? "failure" : "error";
  return head + ">\n      <" + element + xml_attribute("type", first.code) + xml_attribute("message", first.message) +
         '>' + xml_lines(format(result.diagnostics)) + "</" + element + ">\n    </testcase>\n";
}

}  // namespace

std::string junit_of(std::span<const TestResult> results) {
  const auto count = [&](TestResult::Verdict verdict) {
    return std::to_string(std::ranges::count(results, verdict, &TestResult::verdict));
  };
  const std::string totals = xml_attribute("name", "kinecue") + xml_attribute("tests", std::to_string(results.size())) +
                             xml_attribute("failures", count(TestResult::Verdict::failed)) +
                             xml_attribute("errors", count(TestResult::Verdict::broken));
  std::string xml =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites" + totals + ">\n  <testsuite" + totals + ">\n";
  for (const TestResult& result : results) xml += test_case(result);
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace kinecue::cli
