// Fuzzes completion, in YAML and in JSON. The first two bytes place the cursor.
#include <cstdlib>

#include "checks.hpp"
#include "kinecue/workspace.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const kinecue::inspect::Completer completer = [] {
    kinecue::inspect::Workspace workspace(KINECUE_SOURCE_DIR "/data");
    workspace.update();
    return workspace.completer();
  }();
  if (size < 2) return 0;
  const std::string_view text = kinecue::fuzz::as_text(bytes + 2, size - 2);
  const std::size_t cursor = (bytes[0] * std::size_t{256} + bytes[1]) % (text.size() + 1);
  for (const char* name : {"input.yaml", "input.json"}) {
    for (const auto& found : {completer.suggest({name, text}, cursor, 9), completer.explain({name, text}, cursor)}) {
      if (found.begin > cursor || found.end < cursor || found.end > text.size()) std::abort();
    }
  }
  return 0;
}
