// Diagnostics for programs to read. Each report is one line of JSON.
#pragma once

#include <iosfwd>
#include <span>

#include "kinecue/diagnostics.hpp"

namespace kinecue::cli {

void write_json_report(std::span<const Diagnostic> diagnostics, std::ostream& out);

/// SARIF 2.1.0.
void write_sarif_report(std::span<const Diagnostic> diagnostics, std::ostream& out);

}  // namespace kinecue::cli
