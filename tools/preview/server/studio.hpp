// The calls that the page makes, and all that the server remembers between them.
#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kinecue/load.hpp"
#include "preview/server/chart.hpp"
#include "preview/server/http.hpp"
#include "preview/server/listing.hpp"
#include "preview/server/origins.hpp"
#include "preview/server/session.hpp"
#include "preview/server/take.hpp"

namespace kinecue::previewer {

/// Any thread may call it.
class Studio {
 public:
  explicit Studio(std::vector<std::string> paths);

  /// The outcome of a load. With errors, the last good data stays.
  void take(LoadResult loaded);
  /// They take longer to find than the data does to load, so they follow it.
  void take(Origins origins);

  /// | Call | Returns |
  /// |---|---|
  /// | `status` | a `revision` that changes with each load |
  /// | `project` | the paths and the diagnostics |
  /// | `names`, `items` | the names of all tweens, machines and effects; more about some of them |
  /// | `tween`, `frame` | a tween's timeline and curves; its stage at a `time` |
  /// | `machine`, `rows` | a machine's states and inputs; a stretch of its table |
  /// | `effect`, `effects` | one row of the effect table; a stretch of it |
  /// | `open`, `step`, `close` | a new `session`, for a `machine` or else for the pools; its next frame; nothing |
  /// | `script` | what was done in a machine's session, as a test |
  Reply answer(std::string_view call, std::string_view body);

 private:
  struct OpenSession {
    std::string id;
    std::unique_ptr<Session> session;
  };

  Json dispatch(std::string_view call, const Request& request);
  const Data& data() const;
  Take& take_for(const Request& request);
  const Chart& chart_for(const Request& request);
  Json open(const Request& request);
  Session& session_for(const Request& request);
  Json script(const Request& request);
  const Listing& listing();
  Json with_origin(Json described, inspect::Kind kind, const Request& request) const;
  std::string next_id();

  std::mutex mutex_;
  /// When the server started, so that a page which outlives it takes no new id for an old one.
  std::string epoch_;
  std::size_t ids_ = 0;
  std::string revision_;
  Json project_;
  std::optional<Data> data_;
  Origins origins_;
  std::optional<Listing> listing_;
  /// The last tween asked for, to play on from where it is.
  std::optional<Take> take_;
  /// The last machine asked for, whose table the page reads a stretch at a time.
  std::optional<Chart> chart_;
  /// The one used last comes first.
  std::list<OpenSession> sessions_;
};

}  // namespace kinecue::previewer
