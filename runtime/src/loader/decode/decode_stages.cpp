// The `stage` of a tween or a machine.
#include <algorithm>
#include <cmath>
#include <type_traits>

#include "loader/decode/decode_fields.hpp"

namespace kinecue::detail {
namespace {

/// Reports the field if `vector` is there and `is_wrong`, or too large to draw.
void check_vector(Decoder& decoder, const Record& record, std::string_view key, const std::optional<Vec3>& vector,
                  bool is_wrong = false, std::string_view wanted = {}) {
  if (!vector) return;
  if (std::max({std::abs(vector->x), std::abs(vector->y), std::abs(vector->z)}) > largest_stage_number) {
    wanted = "numbers within 1,000,000,000 of 0";
  } else if (!is_wrong) {
    return;
  }
  decoder.error(Code::out_of_range, record.find(key)->value, quote(key) + " must have " + std::string(wanted));
}

bool has_area(const std::optional<Vec3>& size) { return size && size->x > 0 && size->y > 0; }

}  // namespace

bool read(Decoder& decoder, const Node& node, MarkDef& mark, MarkFields /*table*/) {
  const std::optional<Record> record = read_record<MarkFields>(decoder, node, mark, "a map such as {at: [3, 0]}");
  if (!record) return false;
  check_vector(decoder, *record, "at", mark.at);
  check_vector(decoder, *record, "spacing", mark.spacing);
  check_vector(decoder, *record, "size", mark.size, !has_area(mark.size) || mark.size->z < 0,
               "a width and a height above 0, and a depth of 0 or more");
  return true;
}

bool read(Decoder& decoder, const Node& node, StageDef& stage, StageFields /*table*/) {
  if (!node.is_map()) {
    decoder.wrong_type(node, "a map such as {screen: [1280, 720]}");
    return false;
  }
  Record record(decoder, node, field_list<StageFields>());
  record.match_keys();
  record.visit<StageFields>(stage, [&]<class Type>(const Node& value, auto& member, const Type& rule) {
    // The screen is the one vector here, and what is said of other vectors would mislead.
    if (!std::is_same_v<Type, type::Vector> || value.is_list()) return read(decoder, value, member, rule);
    decoder.wrong_type(value, "a width and a height", "write them as [1280, 720]");
    return false;
  });
  check_vector(decoder, record, "screen", stage.screen, !has_area(stage.screen) || stage.screen->z != 0,
               "a width and a height above 0, and no depth");
  if (stage.target && (stage.target->count || stage.target->spacing)) {
    decoder.error(Code::conflict, record.find("target")->key,
                  "the main target is one, so it has no 'count' or 'spacing'",
                  "give them to a list role, under 'roles'");
  }
  return true;
}

}  // namespace kinecue::detail
