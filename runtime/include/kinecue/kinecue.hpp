// All of Kinecue. A game that links `kinecue::runtime` alone includes world.hpp instead.
#pragma once

#include "kinecue/diagnostics.hpp"
#include "kinecue/load.hpp"
#include "kinecue/transition.hpp"
#include "kinecue/tween_builder.hpp"
#include "kinecue/watcher.hpp"
#include "kinecue/world.hpp"
