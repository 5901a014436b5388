// Looking at a world: what goes into the record that twins must agree in.
#pragma once

#include "twins/game.hpp"

namespace kinecue::test {

void see_event(Record& record, const Event& event);
/// Every property of the game's targets, and the poses of its effects. It may be used in a callback.
void see_values(const Game& game, Record& record);
/// Those, the state of its playbacks, and the hash. Bound memory must hold what `get` gives.
void see_everything(Game& game);

}  // namespace kinecue::test
