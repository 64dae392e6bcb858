// The state of a batch of games, as columns with one word for each game.
//
// A rule works on one vector of games at a time. What happens on most moves runs along the rows of neighbouring games,
// under masks. What happens on few is queued, and runs on games picked from all over the batch, so that its lanes are
// full too.
#pragma once

#include <utility>

#include "sim/lanes/field.h"
#include "sim/lanes/kept.h"
#include "sim/lanes/vector/queue.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

HWY_INLINE Ints extract(Ints word, int shift, int bits) {
  const Ints shifted = shift == 0 ? word : word >> shift;
  return shift + bits == kLaneBits ? shifted : shifted & ((1 << bits) - 1);
}

HWY_INLINE Ints load_by_seat(const std::int32_t* first_row, Ints seat, int seats) {
  Ints word = load(first_row);
  for (int other = 1; other < seats; ++other)
    word = when(seat == other, load(first_row + std::ptrdiff_t{other} * kGamesPerBatch), word);
  return word;
}

struct Neighbours {
  std::int32_t* words;  // of the first game
  int first;
  bool plain;  // known when compiling: no ledger is kept

  HWY_INLINE Ints read(int column) const { return load(words + std::ptrdiff_t{column} * kColumnLength); }
  HWY_INLINE void write(int column, Ints values) const {
    store(values, words + std::ptrdiff_t{column} * kColumnLength);
  }
  HWY_INLINE void add(int column, Ints amounts) const { write(column, read(column) + amounts); }
  HWY_INLINE Ints numbers() const { return lane_numbers() + first; }
  HWY_INLINE static Mask once(Mask chosen) { return chosen; }
  HWY_INLINE void push(Queue& queue, Mask chosen) const { queue.push_neighbours(first, chosen); }
  HWY_INLINE std::int32_t* start_of(int column) const { return words - first + std::ptrdiff_t{column} * kColumnLength; }
};

// Spare lanes repeat a game. They work out and write the same values as its own lane, but must not add or queue again.
struct Scattered {
  static constexpr bool plain = false;

  std::int32_t* words;
  const std::int32_t* games;
  int count;

  HWY_INLINE Ints read(int column) const { return gather_listed({start_of(column), kGamesPerBatch}, games); }
  HWY_INLINE void write(int column, Ints values) const {
    scatter_listed(std::span(start_of(column), kGamesPerBatch), games, Spilled(values).values);
  }
  HWY_INLINE void add(int column, Ints amounts) const {
    const Spilled lanes(only(lane_numbers() < count, amounts));
    auto* const wrapping = reinterpret_cast<std::uint32_t*>(start_of(column));
    HWY_UNROLL(16)
    for (int lane = 0; lane < kLanes; ++lane) wrapping[games[lane]] += lanes.values[lane];
  }
  HWY_INLINE Ints numbers() const { return load(games); }
  HWY_INLINE Mask once(Mask chosen) const { return chosen & (lane_numbers() < count); }
  HWY_INLINE void push(Queue& queue, Mask chosen) const { queue.push(numbers(), once(chosen)); }
  HWY_INLINE std::int32_t* start_of(int column) const { return words + std::ptrdiff_t{column} * kColumnLength; }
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
  // The same games, with their columns counted from this one.
  HWY_INLINE Games from(Field first) const {
    Games shifted = *this;
    shifted.access_.words += std::ptrdiff_t{first.column} * kColumnLength;
    return shifted;
  }
  HWY_INLINE Games all() const { return Games(access_); }
  HWY_INLINE Ints numbers() const { return access_.numbers(); }  // within the batch
  HWY_INLINE Mask chosen() const { return chosen_; }
  HWY_INLINE Mask chosen_once() const { return access_.once(chosen_); }  // without the lanes that repeat a game
  HWY_INLINE bool surely_plain() const { return access_.plain; }
  HWY_INLINE bool none() const { return !any(chosen_); }

  HWY_INLINE Ints get(Field field) const { return extract(access_.read(field.column), field.shift, field.bits); }
  HWY_INLINE Mask has(Field flag) const { return (access_.read(flag.column) & 1 << flag.shift) == 1 << flag.shift; }

  HWY_INLINE void set(Field field, Ints value) const {
    if (field.is_whole() && all_chosen_) return access_.write(field.column, value);
    const Ints old = access_.read(field.column);
    const Ints word = field.is_whole() ? value : (old & ~(field.ones() << field.shift)) | placed(field, value);
    access_.write(field.column, all_chosen_ ? word : when(chosen_, word, old));
  }

  // The fields must share a column.
  template <class... Fields>
  HWY_INLINE void clear(Field field, Fields... others) const {
    set({field.column}, get({field.column}) & ~((field.ones() << field.shift) | ... | (others.ones() << others.shift)));
  }

  // The whole word that lies `further` columns on, which may differ from lane to lane.
  HWY_INLINE Ints get(Field word, Ints further) const { return gather(from_column(word), index(further)); }
  HWY_INLINE void set(Field word, Ints further, Ints value) const {
    scatter(from_column(word), index(further), all_chosen_ ? value : when(chosen_, value, get(word, further)));
  }

  // From rows of kGamesPerBatch words, one for each seat.
  HWY_INLINE Ints of_seat(std::span<const std::int32_t> rows, Ints seat, int seats) const {
    if constexpr (std::is_same_v<Access, Scattered>) {
      return gather(rows, seat * kGamesPerBatch + numbers());
    } else {
      return load_by_seat(&rows[access_.first], seat, seats);
    }
  }

  HWY_INLINE void add(Field field, Ints amount) const {
    const Ints change = placed(field, amount);
    access_.add(field.column, all_chosen_ ? change : only(chosen_, change));
  }

  // Each player's word goes to the place before theirs, and the mover's to the last.
  template <int kPlayers>
  HWY_INLINE void rotate(Field word) const {
    const Ints movers = get(word);
    Ints own = movers;
    HWY_UNROLL(8)
    for (int place = 0; place < kPlayers; ++place) {
      const Ints next = place + 1 < kPlayers ? get(word.of(place + 1)) : movers;
      access_.write(word.of(place).column, when(chosen_, next, own));
      own = next;
    }
  }

  HWY_INLINE void send_to(Queue& queue) const { access_.push(queue, chosen_); }
  // Quicker when whole steps go by with nothing to send.
  HWY_INLINE void seldom_send_to(Queue& queue) const {
    if (!none()) send_to(queue);
  }

 private:
  HWY_INLINE std::span<std::int32_t> from_column(Field word) const {
    return {access_.start_of(word.column), static_cast<std::size_t>(kColumns - word.column) * kColumnLength};
  }
  HWY_INLINE Ints index(Ints column) const { return column * kColumnLength + numbers(); }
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

  std::span<std::int32_t> words() { return words_; }
  OneGame game(int number) { return {&words_[number], piles_}; }

  // Gives the spare lanes of the last row games that are safe to play.
  void pad_last_row(int games, int columns) {
    for (int spare = games; spare % kLanes != 0; ++spare) copy_game(0, spare, columns);
  }

  void open_rows(int games) { open_games_ = games; }
  int open_games() const { return open_games_; }

  template <bool kPlain = false, class Rule>
  HWY_NOINLINE HWY_FLATTEN void each_row(Rule rule) {
    for (int first = 0, end = open_games_; first < end; first += kLanes) rule(Row({&words_[first], first, kPlain}));
  }

  // The rule is given two rows at a time, and any last one alone.
  template <class Rule>
  HWY_NOINLINE HWY_FLATTEN void each_two_rows(Rule rule) {
    const auto row = [this](int first) { return Row({&words_[first], first, false}); };
    int first = 0;
    for (const int end = open_games_; first + kLanes < end; first += 2 * kLanes) rule(row(first), row(first + kLanes));
    if (first < open_games_) rule(row(first));
  }

  // Empties the queue. The rule may send its games back to it, for a later call.
  template <class Rule>
  HWY_INLINE void serve(Queue& queue, Rule rule) {
    visit(queue.take(), rule);
  }

  // A whole vector must be there to load from any of the games.
  template <class Rule>
  HWY_INLINE void visit(std::span<const std::int32_t> queued, Rule rule) {
    if (!queued.empty()) visit_some(queued, rule);
  }

  template <class Rule>
  HWY_NOINLINE HWY_FLATTEN void visit_some(std::span<const std::int32_t> queued, Rule rule) {
    const auto waiting = static_cast<int>(queued.size());
    for (int served = 0; served < waiting; served += kLanes) {
      std::array<std::int32_t, kLanes> games;
      store(when(lane_numbers() < waiting - served, load(&queued[served]), queued[served]), games.data());
      rule(Picked({words_.data(), games.data(), waiting - served}));
    }
  }

  HWY_INLINE void copy_game(int from, int to, int columns) {
    for (int column = 0; column < columns; ++column)
      words_[column * kColumnLength + to] = words_[column * kColumnLength + from];
  }

 private:
  static std::uint8_t* kept_piles() {
    thread_local Kept<std::uint8_t> piles;
    return piles.fit(std::size_t{kRoomOfPile} * kPilesPerGame * kGamesPerBatch).data();
  }

  alignas(64) std::array<std::int32_t, kColumns * kColumnLength> words_;
  std::uint8_t* piles_ = kept_piles();
  int open_games_ = 0;
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
