// The own state of each game of a batch, between its detours. own::State has room for the largest edition, so a record
// keeps only as much as this one uses.
#pragma once

#include <cstddef>
#include <cstring>
#include <utility>

#include "engine/track/own/rulebook.h"
#include "sim/lanes/track_plan.h"

namespace lifesim::lanes {

// A player as they were when a detour last saw them, from which it follows what the lanes have done since.
struct SeatRecord {
  own::Traveller traveller;
  int spins = 0;
  int space = 0;
  int next_turn = 0;
  bool retired = false;
};

// A game's `field::record` has the number of its record, and above that a bit for each part that has been written. The
// others are read from a blank record, so that a new game costs nothing.
class Records {
 public:
  Records(const own::Rulebook& book, int players, const own::State& start)
      : counter_bytes_(book.counter_names.size() * sizeof(double)),
        shared_bytes_(book.shared_names.size() * sizeof(double)),
        cards_(book.no_card()),
        seat_bytes_(sizeof(SeatRecord) + counter_bytes_),
        shared_at_(players * seat_bytes_),
        cards_at_(shared_at_ + shared_bytes_),
        bytes_(cards_at_ + (cards_ == 0 ? 0 : cards_ * kBytesOfCard + kBytesOfDecks)),
        blank_(std::min<std::size_t>(kGamesPerBatch, kRoom / bytes_ - 1)) {
    turn_to(blank_);
    for (int seat = 0; seat < players; ++seat)
      write_seat(seat, {start.travellers[seat], 0, book.course.nowhere()}, start);
    write_shared(start);
    write_cards(start);
  }

  int most_games() const { return blank_; }

  static int number_in(std::int32_t word) { return word & ((1 << kFirstPart) - 1); }
  void turn_to(std::int32_t word) {
    word_ = word;
    record_ = &room_[number_in(word) * bytes_];
  }
  std::int32_t word() const { return word_; }
  bool has_cards() const { return has(kCardsPart); }

  void read_seat(int seat, SeatRecord& kept, own::State& own) const {
    const std::byte* from = to_read(seat) + seat * seat_bytes_;
    std::memcpy(&kept, from, sizeof(kept));
    std::memcpy(own.counters[seat].data(), from + sizeof(kept), counter_bytes_);
  }
  void write_seat(int seat, const SeatRecord& kept, const own::State& own) {
    std::byte* to = to_write(seat) + seat * seat_bytes_;
    std::memcpy(to, &kept, sizeof(kept));
    std::memcpy(to + sizeof(kept), own.counters[seat].data(), counter_bytes_);
  }

  void read_shared(own::State& own) const {
    std::memcpy(own.shared.data(), to_read(kSharedPart) + shared_at_, shared_bytes_);
  }
  void write_shared(const own::State& own) {
    std::memcpy(to_write(kSharedPart) + shared_at_, own.shared.data(), shared_bytes_);
  }

  void read_cards(own::State& own) const {
    const std::byte* from = to_read(kCardsPart) + cards_at_;
    each_run(own.cards,
             [&](void* run, std::size_t bytes) { std::memcpy(run, std::exchange(from, from + bytes), bytes); });
  }
  void write_cards(const own::State& own) {
    std::byte* to = to_write(kCardsPart) + cards_at_;
    each_run(own.cards,
             [&](const void* run, std::size_t bytes) { std::memcpy(std::exchange(to, to + bytes), run, bytes); });
  }

 private:
  // An edition with very many counters and cards plays smaller batches, so that memory stays flat.
  static constexpr std::size_t kRoom = std::size_t{640} * 1024;
  static constexpr int kFirstPart = 16;
  static constexpr int kSharedPart = kMaxPlayers;
  static constexpr int kCardsPart = kSharedPart + 1;
  static constexpr std::size_t kBytesOfCard = offsetof(own::Cards, in_pile) / own::kMaxCards;
  static constexpr std::size_t kBytesOfDecks = sizeof(own::Cards) - offsetof(own::Cards, in_pile);

  bool has(int part) const { return (word_ >> (kFirstPart + part) & 1) != 0; }
  const std::byte* to_read(int part) const { return has(part) ? record_ : &room_[blank_ * bytes_]; }
  std::byte* to_write(int part) {
    word_ |= 1 << (kFirstPart + part);
    return record_;
  }

  template <class Cards, class Copy>
  void each_run(Cards& cards, Copy copy) const {
    static_assert(kBytesOfCard == sizeof(cards.piles[0]) + sizeof(cards.places[0]) + sizeof(cards.arrivals[0]));
    if (cards_ == 0) return;
    copy(cards.piles.data(), cards_ * sizeof(cards.piles[0]));
    copy(cards.places.data(), cards_ * sizeof(cards.places[0]));
    copy(cards.arrivals.data(), cards_ * sizeof(cards.arrivals[0]));
    using Byte = std::conditional_t<std::is_const_v<Cards>, const std::byte, std::byte>;
    copy(reinterpret_cast<Byte*>(&cards) + offsetof(own::Cards, in_pile), kBytesOfDecks);
  }

  std::size_t counter_bytes_;
  std::size_t shared_bytes_;
  std::size_t cards_;
  std::size_t seat_bytes_;
  std::size_t shared_at_;
  std::size_t cards_at_;
  std::size_t bytes_;
  int blank_;
  std::int32_t word_ = 0;
  std::byte* record_ = nullptr;
  std::array<std::byte, kRoom> room_;
};

}  // namespace lifesim::lanes
