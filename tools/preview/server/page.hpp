// The files of page/, which embed.cmake builds into the command.
#pragma once

#include <span>
#include <string_view>

namespace kinecue::previewer {

struct PageFile {
  std::string_view name;
  std::span<const unsigned char> bytes;
};

std::span<const PageFile> page_files();

}  // namespace kinecue::previewer
