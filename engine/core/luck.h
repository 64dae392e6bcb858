// Randomness as a pure function of (seed, game, seat, move, purpose), so that any game replays alone and a choice
// never shifts a later spin. No state of a game holds its luck: that is what keeps the future hidden.
#pragma once

#include <Random123/philox.h>

#include <cstdint>

#include "engine/core/types.h"

namespace lifesim {

struct GameId {
  std::uint64_t seed = 0;
  std::uint64_t game = 0;
};

enum class Purpose : std::uint32_t { table, choice, search, board };

inline constexpr int kPhiloxRounds = 7;
inline constexpr int kWordsPerBlock = 4;
using Block = r123array4x32;

// The words of a move. Offers take every second word, so that two decks can be drawn side by side.
inline constexpr int kMoveWord = 0;
inline constexpr int kSecondSpinWord = 1;
inline constexpr int kCardWord = 2;
inline constexpr int kSecondCardWord = 3;
inline constexpr int kOfferWordStride = 2;

// Draws that belong to no player use this seat.
inline constexpr int kBankSeat = 7;

inline constexpr int kPurposeShift = 4;
inline constexpr int kPartShift = 8;

inline Block random_block(GameId id, Purpose purpose, int seat, int move, int part) {
  const auto low = [](std::uint64_t value) { return static_cast<std::uint32_t>(value); };
  const std::uint32_t stream =
      low(seat) | static_cast<std::uint32_t>(purpose) << kPurposeShift | low(part) << kPartShift;
  return r123::Philox4x32_R<kPhiloxRounds>()({{low(id.game), low(id.game >> 32), low(move), stream}},
                                             {{low(id.seed), low(id.seed >> 32)}});
}

// Uniform on 0..count-1 to within count / 2^32, from exactly one word.
inline int below(std::uint32_t word, int count) {
  return static_cast<int>(std::uint64_t{word} * static_cast<std::uint32_t>(count) >> 32);
}

// The spins and cards of one game.
class Luck {
 public:
  explicit Luck(GameId id) : id_(id) {}

  void begin_move(int seat, int move) {
    seat_ = seat;
    move_ = move;
    block_ = random_block(id_, Purpose::table, seat, move, 0);
    far_part_ = 0;
  }

  int spin(int word, int sides) const { return 1 + below(block_[word], sides); }

  int pick(int word, int count) { return below(word < kWordsPerBlock ? block_[word] : far_word(word), count); }

 private:
  std::uint32_t far_word(int word) {
    if (far_part_ != word / kWordsPerBlock) {
      far_part_ = word / kWordsPerBlock;
      far_block_ = random_block(id_, Purpose::table, seat_, move_, far_part_);
    }
    return far_block_[word % kWordsPerBlock];
  }

  GameId id_;
  int seat_ = 0;
  int move_ = 0;
  int far_part_ = 0;
  Block block_{};
  Block far_block_{};
};

// The luck of players who choose at random, kept apart from the table's.
class Whim {
 public:
  explicit Whim(GameId id) : id_(id) {}

  GameId id() const { return id_; }

  int pick_option(const Table& table) {
    const int move = table.spins[table.mover];
    const int part = table.question.tag / kWordsPerBlock;
    const std::int64_t key = std::int64_t{part} << 32 | move << 3 | table.mover;
    if (key != key_) {
      key_ = key;
      block_ = random_block(id_, Purpose::choice, table.mover, move, part);
    }
    return below(block_[table.question.tag % kWordsPerBlock], table.question.options);
  }

 private:
  GameId id_;
  std::int64_t key_ = -1;
  Block block_{};
};

}  // namespace lifesim
