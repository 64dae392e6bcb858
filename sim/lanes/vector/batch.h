// The state of a batch of games, as columns with one word for each game.
//
// A rule works on one vector of games at a time. What happens on most moves runs along the rows of neighbouring games,
// under masks. What happens on few is queued, and runs on games picked from all over the batch, so that its lanes are
// full too.
#pragma once

#include <utility>

#include "sim/lanes/field.h"
#include "sim/lanes/vector/queue.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

// The extra cache line keeps one game's words from crowding into a few sets of the cache.
inline constexpr int kColumnLength = kGamesPerBatch + 16;

HWY_INLINE Ints extract(Ints word, int shift, int bits) {
  const Ints shifted = shift == 0 ? word : word >> shift;
  return shift + bits == kLaneBits ? shifted : shifted & ((1 << bits) - 1);
}

struct Neighbours {
  std::int32_t* words;
  int first;

  HWY_INLINE Ints read(int column) const { return load(words + first + column * kColumnLength); }
  HWY_INLINE void write(int column, Ints values) const { store(values, words + first + column * kColumnLength); }
  HWY_INLINE void push(Queue& queue, Mask chosen) const { queue.push(lane_numbers() + first, chosen); }
};

// Spare lanes repeat a game. They work out and write the same values as its own lane, so only queues must skip them.
struct Scattered {
  std::int32_t* words;
  const std::int32_t* games;
  int count;

  HWY_INLINE Ints read(int column) const { return gather(words + column * kColumnLength, load(games)); }
  HWY_INLINE void write(int column, Ints values) const {
    std::array<std::int32_t, kLanes> lanes;
    store(values, lanes.data());
    HWY_UNROLL(16)
    for (int lane = 0; lane < kLanes; ++lane) words[column * kColumnLength + games[lane]] = lanes[lane];
  }
  HWY_INLINE void push(Queue& queue, Mask chosen) const { queue.push(load(games), chosen & (lane_numbers() < count)); }
};

// One game in each lane. After `where`, every lane can still be read, but only the chosen ones change.
template <class Access>
class Games {
 public:
  HWY_INLINE explicit Games(Access access) : access_(access), chosen_(everywhere()) {}

  HWY_INLINE Games where(Mask mask) const {
    Games fewer = *this;
    fewer.chosen_ = all_chosen_ ? mask : chosen_ & mask;
    fewer.all_chosen_ = false;
    return fewer;
  }
  HWY_INLINE Mask chosen() const { return chosen_; }
  HWY_INLINE bool none() const { return !any(chosen_); }

  HWY_INLINE Ints get(Field field) const { return extract(access_.read(field.column), field.shift, field.bits); }
  HWY_INLINE Mask has(Field flag) const { return (access_.read(flag.column) & 1 << flag.shift) == 1 << flag.shift; }

  HWY_INLINE void set(Field field, Ints value) const {
    if (field.is_whole() && all_chosen_) return access_.write(field.column, value);
    const Ints old = access_.read(field.column);
    const Ints word = field.is_whole() ? value : (old & ~(field.ones() << field.shift)) | placed(field, value);
    access_.write(field.column, all_chosen_ ? word : when(chosen_, word, old));
  }

  HWY_INLINE void add(Field field, Ints amount) const {
    const Ints change = placed(field, amount);
    access_.write(field.column, access_.read(field.column) + (all_chosen_ ? change : only(chosen_, change)));
  }

  HWY_INLINE void send_to(Queue& queue) const { access_.push(queue, chosen_); }

 private:
  static HWY_INLINE Ints placed(Field field, Ints value) { return field.shift == 0 ? value : value << field.shift; }

  Access access_;
  Mask chosen_;
  bool all_chosen_ = true;  // known when compiling, and spares the masking
};

using Row = Games<Neighbours>;
using Picked = Games<Scattered>;

class Batch {
 public:
  std::int32_t* column(Field field) { return &words_[field.column * kColumnLength]; }

  void open_rows(int games) {
    open_rows_ = 0;
    for (int first = 0; first < games; first += kLanes) rows_[open_rows_++] = first;
  }
  bool has_open_rows() const { return open_rows_ > 0; }

  template <class Rule>
  HWY_NOINLINE HWY_FLATTEN void each_row(Rule rule) {
    for (const int first : std::span(rows_.data(), open_rows_)) rule(Row({words_.data(), first}));
  }

  // Closes the rows for which the rule returns false.
  template <class Rule>
  HWY_NOINLINE HWY_FLATTEN void sift_rows(Rule rule) {
    int kept = 0;
    for (const int first : std::span(rows_.data(), open_rows_)) {
      rows_[kept] = first;
      kept += rule(Row({words_.data(), first}));
    }
    open_rows_ = kept;
  }

  // Empties the queue. The rule may send its games back to it, for a later call.
  template <class Rule>
  HWY_INLINE void serve(Queue& queue, Rule rule) {
    if (queue.size > 0) serve_waiting(queue, rule);
  }

 private:
  template <class Rule>
  HWY_NOINLINE HWY_FLATTEN void serve_waiting(Queue& queue, Rule rule) {
    const int waiting = std::exchange(queue.size, 0);
    for (int served = 0; served < waiting; served += kLanes) {
      std::array<std::int32_t, kLanes> games;
      store(when(lane_numbers() < waiting - served, load(&queue.games[served]), queue.games[served]), games.data());
      rule(Picked({words_.data(), games.data(), waiting - served}));
    }
  }

  alignas(64) std::array<std::int32_t, kColumns * kColumnLength> words_;
  std::array<int, kGamesPerBatch / kLanes> rows_;
  int open_rows_ = 0;
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
