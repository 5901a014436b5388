// `kinecue map`
#include <iostream>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "kinecue/tooling.hpp"

namespace kinecue::cli {

int map(const MapOptions& options) {
  const tooling::MappingDraft draft = tooling::draft_mapping(options.file, {options.format, options.encoding});
  print_diagnostics(draft.diagnostics, Stream::error);
  std::cout << draft.text;
  return status_of(draft.diagnostics);
}

}  // namespace kinecue::cli
