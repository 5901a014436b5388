#include "effects/run/objects.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/random.hpp"

namespace kinecue::detail::effects {

using State = ObjectRecord::State;

/// Sets `is_in_backend` for one call of a backend: `BackendCall(*this, backend)->stop(object)`.
class Objects::BackendCall {
 public:
  BackendCall(Objects& objects, EffectBackend* backend)
      : objects_(objects), backend_(backend), was_in_backend_(std::exchange(objects.is_in_backend_, true)) {}
  BackendCall(const BackendCall&) = delete;
  BackendCall& operator=(const BackendCall&) = delete;
  ~BackendCall() { objects_.is_in_backend_ = was_in_backend_; }

  EffectBackend* operator->() const { return backend_; }

 private:
  Objects& objects_;
  EffectBackend* backend_;
  bool was_in_backend_;
};

std::uint64_t kind_of(const EffectRow& row) {
  return derive(derive(row.id().hash(), Name(row.file_path()).hash()), static_cast<std::uint32_t>(row.res_type()));
}

Objects::Objects(Core& core, std::span<const BackendSlot> backends)
    : core_(core),
      backends_(backends.begin(), backends.end(), &core.memory),
      records_(core.memory),
      unused_(&core.memory),
      by_object_(&core.memory),
      lost_(&core.memory) {}

void Objects::destroy_all() {
  is_in_backend_ = true;
  for (std::uint32_t index = 0; index < size_; ++index) {
    if (records_[index].backend != nullptr) destroy(index);
  }
}

KINECUE_COLD void Objects::report_refusal(const Name& call) {
  core_.events.error(Reason::bad_call, call, {"{} cannot be called from an effect backend"});
}

EffectBackend* Objects::backend_for(std::int32_t res_type) const {
  const auto slot = std::ranges::find(backends_, res_type, &BackendSlot::res_type);
  return slot != backends_.end() ? slot->backend : nullptr;
}

std::uint32_t Objects::create(const EffectRow& row, std::uint32_t pool) {
  if (unused_.empty()) unused_.push_back(size_++);
  const std::uint32_t index = unused_.back();
  records_.make(index).pool = pool;
  if (!replace(index, row)) return none;
  unused_.pop_back();
  return index;
}

bool Objects::replace(std::uint32_t index, const EffectRow& row) {
  if (is_headless()) return true;
  EffectBackend* backend = backend_for(row.res_type());
  if (backend == nullptr) return false;
  const std::optional<EffectBackend::Object> object = BackendCall(*this, backend)->create(row);
  if (!object) return false;

  ObjectRecord& record = records_[index];
  record.backend = backend;
  record.object = *object;
  record.kind = kind_of(row);
  record.state = State::hidden;
  record.is_lost = false;
  by_object_[{backend, *object}] = index;
  return true;
}

void Objects::report_failure(const EffectRow& row) {
  if (backend_for(row.res_type()) != nullptr) {
    return core_.events.error(Reason::backend, row.id(),
                              {"the backend could not create the effect {} from '", row.file_path(), "'"});
  }
  std::array<char, 12> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), row.res_type()).ptr;
  core_.events.error(Reason::backend, row.id(),
                     {"the effect {} ('",
                      row.file_path(),
                      "') has the res_type ",
                      {digits.data(), static_cast<std::size_t>(end - digits.data())},
                      ", which has no backend"});
}

KINECUE_COLD void Objects::destroy(std::uint32_t index) {
  recycle(index);
  const ObjectRecord record = std::exchange(records_[index], {});
  unused_.push_back(index);
  if (record.backend == nullptr) return;
  // Forgotten first, since an engine that reports every object it destroys will report this one too.
  by_object_.erase({record.backend, record.object});
  BackendCall(*this, record.backend)->destroy(record.object);
}

KINECUE_NOINLINE Ticks Objects::length(std::uint32_t index) {
  const ObjectRecord& record = records_[index];
  if (record.backend == nullptr) return 0;
  return std::clamp<Ticks>(BackendCall(*this, record.backend)->length(record.object).ticks(), 0, never);
}

void Objects::set_instance(std::uint32_t index, Effect instance) {
  const ObjectRecord& record = records_[index];
  if (record.backend != nullptr) BackendCall(*this, record.backend)->set_instance(record.object, instance);
}

void Objects::start(ObjectRecord& record, Effect instance, const Pose& pose, Ticks age) {
  if (record.state != State::hidden) [[unlikely]]
    recycle(record);
  record.state = State::running;
  record.speed = 1;
  if (record.backend == nullptr) return;
  const BackendCall backend(*this, record.backend);
  backend->set_instance(record.object, instance);
  // The backend may just have reported the object lost.
  if (record.backend != nullptr) backend->start(record.object, pose, Time::from_ticks(age));
}

void Objects::move(std::uint32_t index, const Pose& pose) {
  const ObjectRecord& record = records_[index];
  if (record.backend != nullptr && record.state == State::running) {
    BackendCall(*this, record.backend)->move(record.object, pose);
  }
}

void Objects::set_speed(std::uint32_t index, double speed) {
  ObjectRecord& record = records_[index];
  if (record.speed == speed || record.state == State::hidden) return;
  record.speed = speed;
  if (record.backend != nullptr) BackendCall(*this, record.backend)->set_speed(record.object, speed);
}

void Objects::stop(std::uint32_t index) {
  ObjectRecord& record = records_[index];
  if (record.state != State::running) return;
  record.state = State::fading;
  if (record.backend != nullptr) BackendCall(*this, record.backend)->stop(record.object);
}

void Objects::recycle(ObjectRecord& record) {
  if (record.state == State::hidden) return;
  const BackendCall backend(*this, record.backend);
  if (std::exchange(record.state, State::fading) == State::running && record.backend != nullptr) {
    backend->stop(record.object);
  }
  record.state = State::hidden;
  if (record.backend != nullptr) backend->recycle(record.object);
}

bool Objects::report_lost(const EffectBackend& backend, EffectBackend::Object object) {
  const auto found = by_object_.find({&backend, object});
  if (found == by_object_.end()) return false;
  mark_lost(found->second);
  by_object_.erase(found);
  return true;
}

void Objects::mark_lost(std::uint32_t index) {
  records_[index].backend = nullptr;
  if (!std::exchange(records_[index].is_lost, true)) lost_.push_back(index);
}

std::uint32_t Objects::adopt(const ObjectRecord& record) {
  if (unused_.empty()) unused_.push_back(size_++);
  const std::uint32_t index = unused_.back();
  unused_.pop_back();
  records_.make(index) = record;
  return index;
}

void Objects::index_again() {
  by_object_.clear();
  for (std::uint32_t index = 0; index < size_; ++index) {
    const ObjectRecord& record = records_[index];
    if (record.backend != nullptr) by_object_[{record.backend, record.object}] = index;
  }
}

}  // namespace kinecue::detail::effects
