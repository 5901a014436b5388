#include <algorithm>
#include <iostream>
#include <optional>
#include <thread>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/reports.hpp"
#include "cli/text.hpp"
#include "kinecue/watcher.hpp"

namespace kinecue::cli {
namespace {

std::string summary_of(const std::vector<Diagnostic>& diagnostics) {
  if (diagnostics.empty()) return "no problems";
  const auto errors = static_cast<std::size_t>(std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity));
  return counted(errors, "error") + ", " + counted(diagnostics.size() - errors, "warning");
}

int report(const std::vector<Diagnostic>& diagnostics, const ValidateOptions& options) {
  if (options.format == "json") {
    write_json_report(diagnostics, std::cout);
  } else if (options.format == "sarif") {
    write_sarif_report(diagnostics, std::cout);
  } else {
    print_diagnostics(diagnostics, Stream::output);
    std::cout << summary_of(diagnostics) << '\n';
  }
  const int status = status_of(diagnostics);
  return status == exit_fine && options.strict && !diagnostics.empty() ? exit_bad_data : status;
}

/// Ends only if a path cannot be read at the start, or when nothing reads the output any more.
int watch(const ValidateOptions& options, const WatchOptions& watching) {
  Watcher watcher(options.paths, watching);
  if (report(load(options.paths, watching.load).diagnostics, options) == exit_bad_call) return exit_bad_call;
  while (std::cout.flush()) {
    std::this_thread::sleep_for(watching.interval);
    if (const std::optional<LoadResult> saved = watcher.poll()) {
      if (options.format == "text") std::cout << "\n--- the files have changed ---\n\n";
      report(saved->diagnostics, options);
    }
  }
  return exit_bad_call;
}

}  // namespace

int validate(const ValidateOptions& options) {
  const LoadOptions loading{.assets = options.assets};
  if (options.watch) return watch(options, {.load = loading});
  return report(load(options.paths, loading).diagnostics, options);
}

}  // namespace kinecue::cli
