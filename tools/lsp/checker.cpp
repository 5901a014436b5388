#include "lsp/checker.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <utility>

namespace kinecue::lsp {

void Checker::run() {
  using Clock = std::chrono::steady_clock;
  // While nothing is typed it looks at the disk now and then, for a twentieth of the time at most.
  constexpr Clock::duration shortest_rest = std::chrono::milliseconds(300);
  Clock::duration rest = shortest_rest;

  std::unique_lock lock(mutex_);
  wake_.wait(lock, [&] { return paths_ || is_stopping_; });
  if (!paths_) return;
  Project project(*paths_);
  while (true) {
    wake_.wait_for(lock, rest, [&] { return has_news_ || is_stopping_ || !requests_.empty(); });
    std::optional<Request> request;
    if (!requests_.empty()) {
      request = std::move(requests_.front());
      requests_.pop_front();
    } else if (!std::exchange(has_news_, false) && is_stopping_) {
      return;
    }
    const Documents documents = request ? request->documents : documents_;
    lock.unlock();
    const Clock::time_point start = Clock::now();
    const bool has_changed = refresh(project, documents);
    if (!has_changed) rest = std::max(shortest_rest, 20 * (Clock::now() - start));
    if (request) channel_.answer(request->id, [&] { return request->work(project, problems_); });
    lock.lock();
  }
}

bool Checker::refresh(Project& project, const Documents& documents) {
  try {
    if (!project.update(documents)) return false;
    std::map<std::string, std::string> names;
    for (const auto& [uri, document] : documents) names[uri] = project.name_of(uri);
    // The last load is freed with this, which takes a while. So that comes after the diagnostics, and outside the lock.
    std::optional<inspect::Completer> completer = project.workspace().completer();
    {
      const std::lock_guard lock(mutex_);
      completer_.swap(completer);
      checked_ = documents;
      names_.swap(names);
    }
    problems_.publish(project, channel_);
  } catch (const std::exception& error) {
    channel_.show_error(error.what());
  }
  return true;
}

void Checker::stop() {
  const std::lock_guard lock(mutex_);
  is_stopping_ = true;
  wake_.notify_one();
}

void Checker::open_project(std::vector<std::string> paths) {
  const std::lock_guard lock(mutex_);
  paths_ = std::move(paths);
  has_news_ = true;
  wake_.notify_one();
}

void Checker::show(const Documents& documents) {
  const std::lock_guard lock(mutex_);
  documents_ = documents;
  has_news_ = true;
  wake_.notify_one();
}

void Checker::ask(Json id, Work work) {
  const std::lock_guard lock(mutex_);
  requests_.push_back({std::move(id), std::move(work), documents_});
  wake_.notify_one();
}

void Checker::cancel(const Json& id) {
  std::unique_lock lock(mutex_);
  const auto request = std::ranges::find(requests_, id, &Request::id);
  if (request == requests_.end()) return;
  requests_.erase(request);
  lock.unlock();
  channel_.refuse(id, ErrorCode::request_cancelled, "the request was cancelled");
}

std::optional<Checker::Completion> Checker::completion_for(const std::string& uri) {
  const std::lock_guard lock(mutex_);
  const auto is_as_checked = [&](const auto& now, const auto& checked) {
    return now.first == checked.first && (now.second == checked.second || now.first == uri);
  };
  if (!names_.contains(uri) || !std::ranges::equal(documents_, checked_, is_as_checked)) return std::nullopt;
  return Completion{*completer_, names_[uri]};
}

}  // namespace kinecue::lsp
