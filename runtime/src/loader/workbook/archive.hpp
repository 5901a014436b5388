// The zip archive that holds a workbook's parts, and the limits on what is unpacked from it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

struct zip;

namespace kinecue::detail::xlsx {

/// One file of the archive, unpacked.
struct Part {
  std::string name;
  std::string bytes;
};

/// A part's name may be given in any letter case, with either kind of slash, and with `%20` for a space.
class Archive {
 public:
  /// It borrows the bytes.
  explicit Archive(std::string_view bytes);

  bool has(std::string_view name) const;

  /// The limits apply to all the parts read so far together. A part that is read again counts once.
  Part read(std::string_view name);

 private:
  struct Entry {
    std::uint64_t index = 0;
    bool is_repeated = false;
    bool is_counted = false;
  };

  void count(std::uint64_t packed, std::uint64_t unpacked);

  std::unique_ptr<zip, void (*)(zip*)> zip_;
  std::unordered_map<std::string, Entry> entries_;
  std::uint64_t size_;
  std::uint64_t packed_ = 0;
  std::uint64_t unpacked_ = 0;
};

}  // namespace kinecue::detail::xlsx
