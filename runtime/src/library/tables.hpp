// What a Library holds.
#pragma once

#include <memory>
#include <utility>

#include "defs/catalog.hpp"
#include "defs/definitions.hpp"
#include "effects/compile/effect_table.hpp"
#include "kinecue/library.hpp"
#include "machines/compile/chart_table.hpp"
#include "tweens/compile/tween_table.hpp"
#include "values/curve.hpp"
#include "values/property_table.hpp"

namespace kinecue::detail {

/// Each table borrows from those before it.
struct Tables {
  Tables(std::shared_ptr<const Definitions> linked, Report& report);
  Tables(const Tables&) = delete;
  Tables& operator=(const Tables&) = delete;

  static std::shared_ptr<const Library> publish(std::unique_ptr<const Tables> tables) {
    return std::shared_ptr<const Library>(new Library(std::move(tables)));
  }
  static const Tables& of(const Library& library) { return *library.tables_; }

  std::shared_ptr<const Definitions> definitions;
  Catalog catalog;
  PropertyTable properties;
  EaseTable eases;
  TweenTable tweens;
  EffectTable effects;
  ChartTable charts;
};

}  // namespace kinecue::detail
