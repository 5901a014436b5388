#include "preview/server/studio.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "preview/server/machine_session.hpp"
#include "preview/server/pool_session.hpp"
#include "preview/server/timing.hpp"

namespace kinecue::previewer {
namespace {

/// A page keeps one for each machine that it has shown, and one for the pools.
constexpr std::size_t most_sessions = 32;

/// A file's name need not be UTF-8.
Reply reply_with(int status, const Json& json) {
  return {status, json.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

}  // namespace

Studio::Studio(std::vector<std::string> paths)
    : epoch_(std::to_string(std::chrono::system_clock::now().time_since_epoch().count())),
      project_({{"paths", std::move(paths)}, {"data_revision", ""}, {"origins_revision", ""}}) {}

std::string Studio::next_id() { return epoch_ + '-' + std::to_string(++ids_); }

void Studio::take(LoadResult loaded) {
  std::optional<Data> next = loaded ? std::optional<Data>(std::move(loaded.library)) : std::nullopt;
  const auto errors = std::ranges::count(loaded.diagnostics, Severity::error, &Diagnostic::severity);

  const std::scoped_lock lock(mutex_);
  revision_ = next_id();
  project_["revision"] = revision_;
  project_["errors"] = errors;
  project_["warnings"] = std::ssize(loaded.diagnostics) - errors;
  project_["diagnostics"] = list_diagnostics(loaded.diagnostics);
  if (!next) return;
  project_["data_revision"] = revision_;
  data_.swap(next);
  take_.reset();
  chart_.reset();
  listing_.reset();
}

void Studio::take(Origins origins) {
  const std::scoped_lock lock(mutex_);
  std::swap(origins_, origins);
  revision_ = next_id();
  project_["revision"] = project_["origins_revision"] = revision_;
}

Reply Studio::answer(std::string_view call, std::string_view body) {
  try {
    const Request request(body);
    const std::scoped_lock lock(mutex_);
    return reply_with(200, dispatch(call, request));
  } catch (const Refusal& refusal) {
    return reply_with(refusal.status, {{"error", refusal.what()}});
  }
}

Json Studio::dispatch(std::string_view call, const Request& request) {
  if (call == "status") return {{"revision", revision_}};
  if (call == "project") return project_;
  if (call == "names") return listing().names();
  if (call == "items") return listing().items(request);
  if (call == "tween") return with_origin(take_for(request).describe(), inspect::Kind::tween, request);
  if (call == "frame") return take_for(request).frame_at(request.number("time", 0, Timing::longest));
  if (call == "machine") return with_origin(chart_for(request).describe(), inspect::Kind::machine, request);
  if (call == "rows") return chart_for(request).list_rows(request, origins_);
  if (call == "effect") return listing().find_effect(request.text("name"), origins_);
  if (call == "effects") return listing().effects(request, origins_);
  if (call == "open") return open(request);
  if (call == "step") return session_for(request).step(data(), request);
  if (call == "script") return script(request);
  if (call != "close") throw Refusal(Refusal::not_found, "there is no such call");
  sessions_.remove_if([&](const OpenSession& open_session) { return open_session.id == request.text("session"); });
  return Json::object();
}

const Data& Studio::data() const {
  if (!data_) throw Refusal(Refusal::not_found, "the project has errors, and has not loaded yet");
  return *data_;
}

Take& Studio::take_for(const Request& request) {
  if (!take_ || !take_->is_asked_for(request)) take_.emplace(data(), request);
  return *take_;
}

const Chart& Studio::chart_for(const Request& request) {
  if (!chart_ || chart_->name() != request.text("name")) chart_.emplace(*data().library, request.text("name"));
  return *chart_;
}

const Listing& Studio::listing() {
  if (!listing_) listing_.emplace(*data().library);
  return *listing_;
}

Json Studio::with_origin(Json described, inspect::Kind kind, const Request& request) const {
  described["origin"] = origins_.of(kind, request.text("name"));
  return described;
}

Json Studio::open(const Request& request) {
  std::unique_ptr<Session> session;
  if (request.text("machine").empty()) {
    session = std::make_unique<PoolSession>(data());
  } else {
    session = std::make_unique<MachineSession>(data(), request);
  }
  sessions_.push_front({next_id(), std::move(session)});
  if (sessions_.size() > most_sessions) sessions_.pop_back();
  return {{"session", sessions_.front().id}};
}

Session& Studio::session_for(const Request& request) {
  const auto found = std::ranges::find(sessions_, request.text("session"), &OpenSession::id);
  if (found == sessions_.end()) throw Refusal(Refusal::gone, "the session has ended");
  sessions_.splice(sessions_.begin(), sessions_, found);
  return *found->session;
}

Json Studio::script(const Request& request) {
  const auto* session = dynamic_cast<const MachineSession*>(&session_for(request));
  if (session == nullptr) throw Refusal(Refusal::bad_request, "only a machine's session has a script");
  return {{"text", session->script(data())}};
}

}  // namespace kinecue::previewer
