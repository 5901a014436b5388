// The header of a snapshot, and the order of its sections. docs/snapshot-format.md describes the bytes.
#include <cstring>

#include "world/systems.hpp"

namespace kinecue::detail {
namespace {

/// "KCSN"
constexpr std::uint32_t magic = 0x4e53434b;
constexpr std::uint32_t format_version = 4;
/// The magic, the version and the checksum of the rest.
constexpr std::size_t header_size = 16;

}  // namespace

void Systems::save_sections(Writer& writer) const {
  core.save(writer);
  targets.save(writer);
  value_snapshot.save(writer);
  tween_snapshot.save(writer);
  effects.save(writer);
  machines.save(writer);
}

std::span<const std::byte> Systems::save() {
  const Core::Call call(core);
  Writer writer(snapshot_bytes, false);
  writer.u32(magic);
  writer.u32(format_version);
  writer.u64(0);
  save_sections(writer);
  const std::uint64_t sum = checksum(writer.written().subspan(header_size));
  std::memcpy(&snapshot_bytes[header_size - sizeof sum], &sum, sizeof sum);
  return writer.written();
}

std::uint64_t Systems::hash() {
  const Core::Call call(core);
  Writer writer(snapshot_bytes, true);
  save_sections(writer);
  return checksum(writer.written());
}

const char* Systems::restore(std::span<const std::byte> bytes) {
  Reader reader(bytes);
  reader.require(reader.u32() == magic, "it is not a snapshot");
  const std::uint32_t version = reader.u32();
  reader.require(version <= format_version, "it was saved by a newer version of Kinecue");
  const std::uint64_t sum = reader.u64();
  if (!reader.require(version >= 1, "it is not a snapshot")) return reader.failure();
  if (sum != checksum(bytes.subspan(header_size))) return "it is truncated or damaged: its checksum does not match";

  // Every section is read and checked before any is applied, so a refused snapshot changes nothing.
  const Core::Call call(core);
  core.read(reader);
  if (reader.ok()) targets.read(reader);
  if (reader.ok()) value_snapshot.read(reader);
  if (reader.ok()) tween_snapshot.read(reader);
  if (reader.ok()) effects.read(reader);
  if (reader.ok()) machines.read(reader);
  if (!reader.require(reader.at_end(), "it has bytes after its end")) {
    tween_snapshot.forget_read();
    return reader.failure();
  }

  tween_snapshot.clear();
  value_snapshot.clear();
  core.restore();
  targets.restore();
  value_snapshot.restore();
  tween_snapshot.restore();
  effects.restore();
  machines.restore();

  // The world is whole again, so the game's code may run as things are fitted to data that has changed since the save.
  tween_snapshot.adapt();
  tween_snapshot.forget_read();
  effects.adapt();
  machines.adapt();
  effects.update_objects();
  return nullptr;
}

}  // namespace kinecue::detail
