// `kinecue test`: runs every script under some paths against the data there.
#include <algorithm>
#include <filesystem>
#include <functional>
#include <iostream>
#include <optional>
#include <system_error>
#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/run/checker.hpp"
#include "cli/run/setup.hpp"
#include "cli/test/coverage.hpp"
#include "cli/test/junit.hpp"
#include "cli/text.hpp"

namespace kinecue::cli {
namespace {

using Verdict = TestResult::Verdict;

/// `load` passes over the scripts in a folder, but refuses one that is named.
std::vector<std::string> without_scripts(std::vector<std::string> paths) {
  std::erase_if(paths, [](const std::string& path) {
    std::error_code unreadable;
    return !std::filesystem::is_directory(to_path(path), unreadable) && !tooling::scripts(path).empty();
  });
  return paths;
}

/// `coverage` may be null.
TestResult run_test(const std::string& path, const std::shared_ptr<const Library>& library,
                    const Runner::Settings& settings, Coverage* coverage) {
  const tooling::Script script = tooling::read_script(path, *library);
  TestResult result{path, Verdict::broken, problems_of(script), count_expectations(script)};
  if (status_of(result.diagnostics) != exit_fine) return result;
  if (script.data["script"].children.empty()) {
    result.diagnostics.push_back(test_failure({.file = path}, "this script has no lines", "fill it or delete it"));
    return result;
  }

  Checker::Options options{.is_test = true};
  if (coverage != nullptr) {
    options.on_state = std::bind_front(&Coverage::add_state, coverage);
    options.on_row = std::bind_front(&Coverage::add_row, coverage);
  }
  const std::vector<Diagnostic> failures = Checker(library, script, settings, std::move(options)).follow_lines();
  result.verdict = failures.empty() ? Verdict::passed : Verdict::failed;
  result.diagnostics.insert(result.diagnostics.end(), failures.begin(), failures.end());
  return result;
}

void print_result(const TestResult& result) {
  const bool has_passed = result.verdict == Verdict::passed;
  const std::string remark = result.verdict == Verdict::broken ? "not run"
                             : result.expectations == 0        ? "expects nothing"
                                                               : counted(result.expectations, "expectation");
  std::cout << (has_passed ? "ok    " : "FAIL  ") << tooling::printable(result.name) << " (" << remark << ")\n";
  if (!result.diagnostics.empty()) std::cout << '\n';
  print_diagnostics(result.diagnostics, Stream::output);
  std::cout.flush();
}

/// Prints what happens, and returns the exit status. There is a result even if no script could run.
int run_tests(const TestOptions& options, const std::vector<std::string>& data, const Runner::Settings& settings,
              std::vector<TestResult>& results) {
  const inspect::Index index = options.coverage ? inspect::index(data) : inspect::Index{.loaded = load(data)};
  print_diagnostics(index.loaded.diagnostics);
  if (!index.loaded) {
    results.push_back({join(data, std::identity(), " "), Verdict::broken, index.loaded.diagnostics});
    std::cout << "no script was run, since the data has errors\n";
    return status_of(index.loaded.diagnostics);
  }
  const std::vector<std::string> scripts = tooling::scripts(options.paths);
  if (scripts.empty()) {
    const Diagnostic nothing =
        test_failure({}, "there is no script in " + join(options.paths, quote),
                     "a script is a YAML or JSON file with a list of lines under 'script'; name its folder too");
    print_diagnostics({&nothing, 1});
    results.push_back({join(data, std::identity(), " "), Verdict::broken, {nothing}});
    return exit_bad_data;
  }

  Coverage coverage(index);
  for (const std::string& path : scripts) {
    results.push_back(run_test(path, index.loaded.library, settings, options.coverage ? &coverage : nullptr));
    print_result(results.back());
  }
  if (options.coverage) std::cout << '\n' << coverage.report();
  const auto passed = static_cast<std::size_t>(std::ranges::count(results, Verdict::passed, &TestResult::verdict));
  std::cout << '\n' << passed << " passed, " << results.size() - passed << " failed\n";
  return passed == results.size() ? exit_fine : exit_bad_data;
}

}  // namespace

int test(const TestOptions& options) {
  const std::optional<Time> frame = frame_at(options.fps);
  if (!frame) return exit_bad_call;
  const std::vector<std::string> data = without_scripts(options.paths);
  if (data.empty()) return refuse("these paths are all scripts; name the data too, as in 'kinecue test data tests'");
  if (!options.junit.empty() && is_among(options.junit, tooling::files(options.paths))) {
    return refuse("the report would overwrite " + quote(options.junit) + ", which is one of the files to test");
  }

  std::vector<TestResult> results;
  const int status = run_tests(options, data, {*frame, options.seed}, results);
  return options.junit.empty() ? status : std::max(status, write_file(options.junit, junit_of(results)));
}

}  // namespace kinecue::cli
