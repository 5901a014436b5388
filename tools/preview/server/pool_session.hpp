// One world with all the effect rows' pools, to spawn from.
#pragma once

#include <cstddef>
#include <string_view>

#include "preview/server/log.hpp"
#include "preview/server/session.hpp"

namespace kinecue::previewer {

class PoolSession final : public Session {
 public:
  explicit PoolSession(const Data& data) : scene_(data, empty_cast(), 0, logged) {}

  /// Takes `spawn` and its `count`, `stop`, and `move`. Also gives the `pools` that the request names.
  Json step(const Data& data, const Request& request) override;

 private:
  void spawn(std::string_view row, std::size_t count);
  Json observe_pool(std::string_view name) const;

  Scene scene_;
  Log log_;
  /// Places the next spawn.
  std::size_t spawns_ = 0;
};

}  // namespace kinecue::previewer
