// The playbacks' part of a snapshot.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "tweens/run/tape_player.hpp"
#include "values/value_snapshot.hpp"

namespace kinecue::detail {

/// Cursors and the agenda are not stored: they follow from each playback's time.
class TweenSnapshot {
 public:
  TweenSnapshot(PlaybackStore& store, const ValueSnapshot& values);

  void save(Writer& writer) const;
  /// After the values' `read`. The snapshot's bytes must last until `adapt`.
  void read(Reader& reader);
  /// Once a restore is over, or refused: lets go of the tweens that were read, which a checkpoint could not copy.
  void forget_read();
  /// Before anything is restored: ends every playback, silently and without writing a value.
  void clear();
  /// After the values are restored.
  void restore();
  /// After everything is restored: treats the playbacks whose tweens have changed as a reload would.
  void adapt();

 private:
  /// How a playback was saved. Only version 1 of the format has `solo`: a playback of plain steps on one property,
  /// which it had to itself.
  enum class Form : std::uint8_t { solo, interpreted, waiting, on_tape };

  /// What a playback plays. Versions 1 and 2 have only the first two.
  enum class Source : std::uint8_t { named, one_call, one_call_with_named_ease, unnamed };
  /// How much of its details was saved. Versions 1 and 2 have only the first two.
  enum class Details : std::uint8_t { none, plain, worked_out };
  /// Whether a track is active. Versions 1 and 2 have only the first two.
  enum class Activity : std::uint8_t { idle, active, following };

  struct SavedChannelUse {
    std::uint32_t target;
    std::uint64_t key;
    /// `running` is for stopping it if its tween is gone. An interpreted playback's base is saved with its mix.
    TapeState::Slot slot;
  };

  struct SavedFoundBase {
    std::uint32_t track;
    PartialValue value;
  };

  struct Saved {
    std::uint32_t index = 0;
    std::uint64_t order = 0;
    std::uint32_t target = 0;
    Clock clock;
    Form form = Form::solo;
    bool has_details = false;
    PlaybackState state;
    TopPlays plays;

    std::string_view name;
    /// Set for a one-call playback. For any other, `hash` and `on_stop` are its tween's.
    std::optional<OneCallTween> one_call;
    std::uint64_t hash = 0;
    OnStop on_stop = OnStop::hold;
    std::shared_ptr<const TweenDef> unnamed;

    // Ranges of the lists below. A solo playback has one channel use.
    IndexRange tags;
    IndexRange given;
    IndexRange roles;
    IndexRange reads;
    IndexRange channel_uses;
    IndexRange tracks;
    IndexRange repeat_bases;
    IndexRange found_bases;
  };

  void save_playback(Writer& writer, std::uint32_t index) const;
  void save_source(Writer& writer, std::uint32_t index) const;
  void save_details(Writer& writer, const PlaybackDetails& details) const;
  void save_tape_state(Writer& writer, std::uint32_t index) const;
  void save_interpreted(Writer& writer, const InterpreterState& interpreted) const;

  void read_built(Reader& reader);
  void read_playback(Reader& reader, Saved& saved);
  void read_source(Reader& reader, Saved& saved) const;
  void read_one_call(Reader& reader, Source source, OneCallTween& step) const;
  void read_details(Reader& reader, Saved& saved);
  void read_worked_out_state(Reader& reader, Saved& saved);
  void read_solo(Reader& reader, Saved& saved);
  void read_tape_state(Reader& reader, Saved& saved);
  void check_sole_writer(Reader& reader, const Saved& saved);
  void read_interpreted(Reader& reader, Saved& saved);
  std::uint32_t read_target(Reader& reader, bool may_be_absent = false) const;
  /// For the playback that is being read.
  bool is_target_of(const Saved& saved, std::uint32_t target) const;
  Mask read_first_bases(Reader& reader, SavedChannelUse& use) const;
  Mask read_property(Reader& reader, std::uint64_t& key) const;

  void restore_playback(const Saved& saved);
  void restore_details(const Saved& saved);
  std::optional<TapeState> tape_state_of(const Saved& saved) const;
  bool restore_on_tape(const Saved& saved, const TapeState& state);
  void restore_solo(const Saved& saved, TapeState& state);
  void restore_channel_uses(const Saved& saved);
  bool restore_tracks(const Saved& saved);
  void absorb_game_changes(const Saved& saved);
  void stop_values_without_tween(const Saved& saved);

  PlaybackStore& store_;
  const ValueSnapshot& values_;

  Vector<std::shared_ptr<const TweenDef>> built_;
  SlotImage slots_;
  /// In order of creation.
  Vector<Saved> playbacks_;
  Vector<std::uint64_t> tags_;
  Vector<GivenValue> given_;
  Vector<RoleTarget> roles_;
  Vector<FirstRead> reads_;
  Vector<SavedChannelUse> channel_uses_;
  Vector<SavedTrack> tracks_;
  Vector<Numbers> repeat_bases_;
  Vector<SavedFoundBase> found_bases_;
  /// For each channel read, whether a playback has it to itself.
  Vector<std::uint8_t> has_sole_writer_;
  /// For each target, the last playback read that has it in a role.
  Vector<std::uint32_t> last_role_of_;
  /// The playbacks whose tweens differ in this world, or are missing.
  Vector<const Saved*> changed_;
};

}  // namespace kinecue::detail
