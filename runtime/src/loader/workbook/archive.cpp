#include "loader/workbook/archive.hpp"

#include <algorithm>
#include <charconv>
#include <mutex>
#include <new>

#include <zip.h>

#include "loader/read/formats.hpp"
#include "loader/read/text.hpp"
#include "loader/workbook/fault.hpp"

namespace kinecue::detail::xlsx {
namespace {

// A real sheet's XML packs to a tenth or a twentieth of its size; a file made to exhaust memory packs to a thousandth.
constexpr std::uint64_t largest_ratio = 100;
constexpr std::uint64_t most_unpacked = std::uint64_t{512} << 20U;

/// What all the spellings of one part's name have in common.
std::string key_of(std::string_view name) {
  std::string key;
  for (std::size_t at = skip(name, 0, "/\\"); at < name.size(); ++at) {
    char letter = name[at];
    if (letter == '%' && at + 2 < name.size()) {
      const char* const digits = name.data() + at + 1;
      if (std::uint8_t byte = 0; std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
        letter = static_cast<char>(byte);
        at += 2;
      }
    }
    key += letter == '\\' ? '/' : lower_case(letter);
  }
  return key;
}

zip_t* open_zip(std::string_view bytes) {
  // libzip converts each entry's date with `mktime`, which rewrites the process's time zone.
  static std::mutex time_zone_mutex;
  const std::scoped_lock lock(time_zone_mutex);
  zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  if (source == nullptr) throw std::bad_alloc();
  if (zip_t* const archive = zip_open_from_source(source, ZIP_RDONLY, nullptr)) return archive;
  zip_source_free(source);
  refuse_as_damaged("its zip archive has been cut short or altered");
}

std::string unpack(zip_t* archive, const zip_stat_t& entry, std::string_view name) {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive, entry.index, 0), zip_fclose);
  if (!file && zip_error_code_zip(zip_get_error(archive)) == ZIP_ER_COMPNOTSUPP) {
    refuse("this workbook is packed by a zip method that cannot be read",
           "open it in a spreadsheet program and save it again");
  }
  if (!file) refuse_as_damaged(excerpt(name) + " cannot be unpacked");

  // One byte more than is claimed shows a false claim. And libzip checks the CRC only when a read meets the end.
  std::string bytes(static_cast<std::size_t>(entry.size) + 1, '\0');
  std::size_t size = 0;
  for (;;) {
    const zip_int64_t count = zip_fread(file.get(), bytes.data() + size, bytes.size() - size);
    if (count == 0) break;
    if (count < 0) {
      const bool is_altered = zip_error_code_zip(zip_file_get_error(file.get())) == ZIP_ER_CRC;
      refuse_as_damaged(excerpt(name) + (is_altered ? " fails its CRC check" : " cannot be unpacked"));
    }
    size += static_cast<std::size_t>(count);
    if (size > entry.size) break;
  }
  if (size != entry.size) refuse_as_damaged(excerpt(name) + " does not have the size that the archive claims");
  bytes.pop_back();
  return bytes;
}

}  // namespace

Archive::Archive(std::string_view bytes) : zip_(open_zip(bytes), zip_discard), size_(bytes.size()) {
  const auto count = static_cast<std::uint64_t>(zip_get_num_entries(zip_.get(), 0));
  for (std::uint64_t index = 0; index < count; ++index) {
    const char* const name = zip_get_name(zip_.get(), index, ZIP_FL_ENC_RAW);
    if (name == nullptr) continue;
    const auto [entry, is_new] = entries_.try_emplace(key_of(name), Entry{.index = index});
    entry->second.is_repeated = !is_new;
  }
}

bool Archive::has(std::string_view name) const { return entries_.contains(key_of(name)); }

Part Archive::read(std::string_view name) {
  const auto found = entries_.find(key_of(name));
  if (found == entries_.end()) refuse_as_damaged(excerpt(name) + " is missing");
  Entry& entry = found->second;
  if (entry.is_repeated) refuse_as_damaged("it holds " + excerpt(name) + " twice");

  zip_stat_t claims;
  if (zip_stat_index(zip_.get(), entry.index, 0, &claims) != 0)
    refuse_as_damaged(excerpt(name) + " cannot be unpacked");
  if (claims.encryption_method != ZIP_EM_NONE) refuse_as_encrypted();
  if (!entry.is_counted) count(claims.comp_size, claims.size);
  entry.is_counted = true;
  return {std::string(name), unpack(zip_.get(), claims, name)};
}

void Archive::count(std::uint64_t packed, std::uint64_t unpacked) {
  if (unpacked > most_unpacked - unpacked_)
    refuse_as_too_large("this workbook unpacks to more than the limit of 512 MiB");
  // The packed sizes are claims too, and cannot add up to more than the file.
  const std::uint64_t all_packed = packed_ + std::min(packed, size_ - packed_);
  if (unpacked_ + unpacked > std::max<std::uint64_t>(largest_file, all_packed * largest_ratio)) {
    refuse_as_too_large(
        "this workbook unpacks to more than the limit of 64 MiB, and to over 100 times its packed size");
  }
  packed_ = all_packed;
  unpacked_ += unpacked;
}

}  // namespace kinecue::detail::xlsx
