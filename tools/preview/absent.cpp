// `kinecue preview` in a build without cpp-httplib.
#include "cli/commands.hpp"
#include "cli/console.hpp"

namespace kinecue::cli {

int preview(const PreviewOptions& /*options*/) {
  return refuse(
      "this kinecue was built without cpp-httplib, which 'preview' needs; install it (on Debian, libcpp-httplib-dev) "
      "and build again");
}

}  // namespace kinecue::cli
