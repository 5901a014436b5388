#include "loader/editing/spot.hpp"

#include <algorithm>
#include <string>

#include "loader/decode/decode_effects.hpp"
#include "loader/inspect/mentions.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

using Part = Sketch::Part;

/// As `classify` does for a tree, but a file that has nothing yet may become anything.
const Shape* shape_of_file(const Sketch& sketch) {
  const FileShapes& shapes = file_shapes();
  const Part& root = sketch.root();
  if (root.type == Part::Type::list) return shapes.table;
  if (root.find("script") != nullptr || root.find("targets") != nullptr) return shapes.script;
  bool has_section = false;
  bool has_row = false;
  bool has_other_key = false;
  root.for_each_child([&](const Part& child) {
    if (sketch.has_cursor(child.key.text) && child.size == 1) return;
    if (is_ignored_key(child.key.text) || child.key.text == "version") return;
    const bool is_section = shapes.sections->find(child.key.text) != nullptr || sketch.has_cursor(child.key.text);
    (is_section ? has_section : child.find("file_path") != nullptr ? has_row : has_other_key) = true;
  });
  if (has_section) return shapes.sections;
  return has_row ? shapes.table : has_other_key ? nullptr : shapes.new_file;
}

/// The owner of the names inside `child`, which stands in a map of this shape.
NameOwner owner_within(const Shape* shape, const Part& child, NameOwner outer) {
  const Shape* map = shape != nullptr ? shape->as_map() : nullptr;
  if (map == nullptr || !map->key_name || !outer.name.empty()) return outer;
  const inspect::Kind kind = kind_of(*map->key_name);
  return kind == inspect::Kind::tween || kind == inspect::Kind::machine ? NameOwner{kind, child.key.text} : outer;
}

const Shape* shape_of_column(const ColumnDef& column) {
  static const Shape tween{.name = type::name_of(NameKind::tween)};
  static const Shape effect{.name = type::name_of(NameKind::effect)};
  static const Shape tweens{.item = &tween, .otherwise = &tween};
  static const Shape effects{.item = &effect, .otherwise = &effect};
  static const Shape boolean{.words = {"true", "false"}};
  if (column.type == ColumnType::bool_) return &boolean;
  return column.type == ColumnType::tween ? &tweens : column.type == ColumnType::effect ? &effects : nullptr;
}

}  // namespace

Spot::Spot(const Sketch& sketch, const KnownNames& known) : sketch_(sketch), known_(known) {
  const Shape* file = shape_of_file(sketch);
  if (file == nullptr) return;
  for (const Part* part : sketch.path_to_cursor()) {
    if (!levels_.empty() && owner_.name.empty()) {
      owner_ = owner_within(levels_.back().shape, *part, owner_);
      const Part* extends = owner_.name.empty() ? nullptr : part->find("extends");
      if (extends != nullptr) base_ = extends->value.text;
    }
    levels_.push_back({part, levels_.empty() ? file : shape_of_child(levels_.back(), *part)});
  }
}

const Shape* Spot::shape_of_child(const Level& parent, const Part& child) const {
  if (parent.shape == nullptr) return nullptr;
  if (parent.part->type == Part::Type::list) {
    const Shape* list = parent.shape->as_list();
    return list != nullptr ? list->item : nullptr;
  }
  const Shape* map = parent.shape->as_map();
  if (map == nullptr) return nullptr;
  if (map->keys.empty()) return map->entry;
  if (const Shape::Key* key = map->find(child.key.text)) return key->value;
  const ColumnDef* column = map->is_effect_row ? known_.find_column(child.key.text) : nullptr;
  return column != nullptr ? shape_of_column(*column) : nullptr;
}

NameOwner Spot::owner_after(std::string_view path) const {
  NameOwner owner = owner_;
  for (const std::string_view state : split(path.substr(0, path.rfind('/') + 1), "/")) {
    owner.name = known_.machine_used_by(owner.name, state);
  }
  return owner;
}

bool Spot::is_within(std::string_view field) const {
  return std::ranges::any_of(levels_, [&](const Level& level) {
    const Shape* map = level.shape != nullptr ? level.shape->as_map() : nullptr;
    return map != nullptr && map->find(field) != nullptr && level.part->find(field) != nullptr;
  });
}

/// `in` is the owner of what `level` holds.
void Spot::offer_written(const Level& level, NameOwner in, inspect::Kind kind, NameOwner owner,
                         const auto& offer) const {
  if (level.shape == nullptr) return;
  const auto consider = [&](const std::optional<type::Name>& rule, std::string_view text) {
    const bool is_wanted = rule && rule->use != type::Name::Use::refers && kind_of(*rule) == kind;
    if (is_wanted && (!is_local(kind) || in == owner) && !sketch_.has_cursor(text)) offer(text);
  };
  if (level.part->type == Part::Type::scalar) {
    for (const Shape* shape = level.shape; shape != nullptr; shape = shape->otherwise) {
      consider(shape->name, level.part->value.text);
    }
  }
  const Shape* map = level.part->type == Part::Type::map ? level.shape->as_map() : nullptr;
  level.part->for_each_child([&](const Part& child) {
    if (map != nullptr) consider(map->key_name, child.key.text);
    offer_written({&child, shape_of_child(level, child)}, owner_within(level.shape, child, in), kind, owner, offer);
  });
}

void Spot::offer_names(inspect::Kind kind, NameOwner owner, Offers& offers, std::string_view prefix) const {
  const auto offer_from_text = [&] {
    offer_written(levels_.front(), {}, kind, owner,
                  [&](std::string_view name) { offer_name(offers, kind, std::string(prefix).append(name)); });
  };
  // The project knows more about a definition. But of the events, the nearest are the likeliest.
  const bool is_ever_defined = kind < inspect::Kind::event;
  if (!is_ever_defined) offer_from_text();
  known_.offer(kind, offers.is_exact() && !is_ever_defined ? NameOwner() : owner, offers, prefix);
  if (is_ever_defined) offer_from_text();
  if (!is_local(kind) || owner != owner_) return;
  if (!base_.empty()) known_.offer(kind, {owner.kind, base_}, offers, prefix);
  if (is_in_patch()) known_.offer_from_last_clean(kind, owner, offers, prefix);
}

}  // namespace kinecue::detail
