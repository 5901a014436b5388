// All that a game uses. With `kinecue::runtime` alone, all but `load`, `Watcher` and `format` can be used.
// Tools also include inspect.hpp and tooling.hpp.
#pragma once

#include "kinecue/diagnostics.hpp"
#include "kinecue/load.hpp"
#include "kinecue/transition.hpp"
#include "kinecue/tween_builder.hpp"
#include "kinecue/watcher.hpp"
#include "kinecue/world.hpp"
