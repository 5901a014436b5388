#include "preview/server/machine_session.hpp"

#include <algorithm>
#include <utility>

#include "preview/server/script_writer.hpp"

namespace kinecue::previewer {
namespace {

std::vector<Deed> deeds_in(const Request& request, Time now) {
  std::vector<Deed> deeds;
  for (const Variable& guard : request.variables("guard")) {
    deeds.push_back({now, Deed::Kind::guard, guard.name.to_string(), guard.value != 0});
  }
  for (const Variable& given : request.variables("set")) {
    deeds.push_back({now, Deed::Kind::set, given.name.to_string(), json_of(given)});
  }
  for (const auto& [name, place] : request.places("move")) {
    deeds.push_back({now, Deed::Kind::move, std::string(name), json_of(place)});
  }
  if (const std::string_view event = request.text("send"); !event.empty()) {
    Json numbers = Json::object();
    for (const Variable& number : request.variables("with")) numbers[number.name.to_string()] = number.value;
    deeds.push_back({now, Deed::Kind::send, std::string(event), std::move(numbers)});
  }
  return deeds;
}

bool is_telling(const Json& line) {
  return line["type"] == "fired" || line["type"] == "send" || line["type"] == "set" || line["type"] == "move";
}

}  // namespace

MachineSession::MachineSession(const Data& data, const Request& request)
    : name_(request.text("machine")), seed_(request.seed()) {
  start(data);
}

void MachineSession::start(const Data& data) {
  run_ = std::make_unique<MachineRun>(data, name_, seed_);
  deeds_.clear();
  history_ = {};
  log_.clear();
  record(/*even_if_quiet=*/true);
}

void MachineSession::record(bool even_if_quiet) {
  Json lines = run_->scene().take_lines();
  if (lines.empty() && !even_if_quiet) return;
  history_.add({run_->now(), deeds_.size(), run_->save(), std::any_of(lines.begin(), lines.end(), is_telling)});
  log_.add(std::move(lines), history_.at());
}

void MachineSession::take_up(const Data& data) {
  if (run_->scene().world().library() == data.library) return;
  if (!inspect::machine(*data.library, name_)) throw Refusal::unknown("machine", name_);
  Cast cast = cast_machine(*data.library, name_);
  if (!start_alike(cast, run_->scene().cast())) return do_all_again(data);
  const bool has_new_table = run_->reload(data, std::move(cast));
  if (history_.is_in_past()) {
    run_->scene().take_lines();
  } else {
    record();
  }
  if (!has_new_table) return;
  history_.forget_fired_rows();
  announce("A save changed the table. The row numbers above are of the old one.");
}

void MachineSession::announce(const std::string& message) {
  Json line = notice(run_->now(), message);
  line["is_of_save"] = true;
  log_.add(Json::array({std::move(line)}), history_.last());
}

void MachineSession::do_all_again(const Data& data) {
  const bool was_in_past = history_.is_in_past();
  const std::pair shown(history_.shown().time, history_.shown().deeds);
  const Time end = was_in_past ? history_.go_to(history_.last()).time : run_->now();
  const std::vector<Deed> done = std::move(deeds_);
  std::string message = "A save changed the roles or their places, so all that you did was done again with them.";
  start(data);
  try {
    const Deadline deadline;
    for (const Deed& deed : done) {
      advance_to(deed.time, deadline);
      carry_out(deed);
    }
    advance_to(end, deadline);
  } catch (const Refusal& refusal) {
    start(data);
    message =
        "A save changed the roles or their places, and the machine has started afresh: " + std::string(refusal.what()) +
        '.';
  }
  announce(message);
  if (was_in_past) show(history_.last_before(shown.first, shown.second));
}

void MachineSession::travel(const Request& request) {
  const std::string_view way = request.text("travel");
  if (!request.has("go_to") && way.empty()) return;
  if (way == "forward" && !history_.is_in_past()) {
    advance_to(run_->now() + MachineRun::frame_length, Deadline());
    return;
  }
  // The present becomes a moment too, so that there is a way forward to it.
  if (!history_.is_in_past() && run_->now() > history_.shown().time) record(/*even_if_quiet=*/true);
  const std::size_t wanted = way == "forward" ? history_.after()
                             : way == "back"  ? history_.before()
                                              : request.count("go_to", Request::furthest_row);
  show(wanted);
}

void MachineSession::show(std::size_t moment) {
  run_->restore(history_.go_to(moment).run);
  // What a restore into changed data reports has been logged once already.
  run_->scene().take_lines();
}

void MachineSession::leave_the_past() {
  if (!history_.is_in_past()) return;
  history_.drop_later();
  log_.cut_after(history_.at());
  deeds_.resize(history_.shown().deeds);
}

void MachineSession::carry_out(const Deed& deed) {
  if (!run_->can_do(deed)) return;
  leave_the_past();
  deeds_.push_back(deed);
  run_->carry_out(deed);
  record();
}

void MachineSession::advance_to(Time time, const Deadline& deadline) {
  while (run_->now() + MachineRun::frame_length <= time) {
    leave_the_past();
    run_->advance_frame(deadline);
    record();
  }
}

Json MachineSession::step(const Data& data, const Request& request) {
  const Time dt = request.number("dt", 0, longest_step);
  take_up(data);
  travel(request);
  for (const Deed& deed : deeds_in(request, run_->now())) carry_out(deed);
  const Time wanted = run_->now() + std::exchange(spare_, Time()) + dt;
  advance_to(wanted, Deadline());
  spare_ = wanted - run_->now();

  Json frame = run_->scene().frame();
  frame["stage"] = run_->scene().cast().stage;
  frame["log"] = log_.news(request);
  frame["machine"] = run_->observe(request);
  frame["history"] = {{"first", history_.first()}, {"at", history_.at()}, {"last", history_.last()}};
  return frame;
}

std::string MachineSession::script(const Data& data) const {
  return write_script(data, name_, seed_, deeds_so_far(), run_->now());
}

}  // namespace kinecue::previewer
