#pragma once

#include "engine/core/luck.h"

namespace lifesim::lanes {

// The same luck as Luck gives, for a game that is visited too briefly to make blocks ahead. For games with decks of
// their own, whose effects never draw on a move's block.
class BriefLuck {
 public:
  void turn_to(GameId id) {
    id_ = id;
    block_of_ = -1;
  }
  GameId id() const { return id_; }

  void begin_move(int seat, int move) {
    seat_ = seat;
    move_ = move;
  }

  int spin(int word, int sides) { return 1 + pick(word, sides); }
  int pick(int word, int count) { return below(word_of(Purpose::table, seat_, move_, word), count); }
  int spin_for_effect(EffectDraw draw, int sides) { return 1 + pick_for_effect(draw, sides); }
  int pick_for_effect(EffectDraw draw, int count) {
    return below(word_of(Purpose::effect, draw.seat, draw.move, draw.index), count);
  }

 private:
  [[gnu::noinline]] std::uint32_t word_of(Purpose purpose, int seat, int move, unsigned word) {
    const auto part = static_cast<int>(word / kWordsPerBlock);
    const std::int64_t block = std::int64_t{move} << 32 | stream_of(purpose, seat, part);
    if (block != block_of_) block_ = random_block(id_, purpose, seat, move, part);
    block_of_ = block;
    return block_[word % kWordsPerBlock];
  }

  GameId id_;
  int seat_ = 0;
  int move_ = 0;
  std::int64_t block_of_ = -1;
  Block block_{};
};

}  // namespace lifesim::lanes
