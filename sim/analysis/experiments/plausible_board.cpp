#include "sim/analysis/experiments/plausible_board.h"

#include <cmath>

#include "engine/core/board_links.h"
#include "engine/core/luck.h"
#include "engine/track/own_keys.h"
#include "sim/analysis/estimates/amounts.h"
#include "sim/input/editions/edition.h"
#include "sim/input/editions/edition_hash.h"

namespace lifesim {
namespace {

class BoardLuck {
 public:
  explicit BoardLuck(GameId id) : id_(id) {}
  std::uint32_t word() { return random_block(id_, Purpose::board, kBankSeat, drawn_++, 0)[0]; }

 private:
  GameId id_;
  int drawn_ = 0;
};

std::vector<std::vector<int>> stretches_of(const GameSpec& spec, const EditionData& data) {
  const std::vector<Record>& board = data.board;
  const Links links = link_rows(board, spec.loop);
  const auto can_move = [&](int row) {
    const bool rests_on_place =
        own::is_own_stop(data, board[row]) || board[row].has("target") || board[row].has("open_if");
    return !rests_on_place && !spec.kinds[index_by_name(spec.kinds, board[row].text("kind"))].landmark;
  };
  std::vector<int> ways_in(board.size());
  for (const std::vector<int>& onward : links) {
    for (const int next : onward) ++ways_in[next];
  }
  std::vector<int> follower(board.size(), -1);
  std::vector<bool> follows(board.size());
  for (int row = 0; row < static_cast<int>(board.size()); ++row) {
    if (!can_move(row) || links[row].size() != 1 || !can_move(links[row][0]) || ways_in[links[row][0]] != 1) continue;
    follower[row] = links[row][0];
    follows[follower[row]] = true;
  }
  std::vector<std::vector<int>> stretches;
  for (int first = 0; first < static_cast<int>(board.size()); ++first) {
    if (!can_move(first) || follows[first]) continue;
    stretches.emplace_back();
    for (int row = first; row >= 0; row = follower[row]) stretches.back().push_back(row);
  }
  return stretches;
}

// The rows trade what happens on them, and keep their places in the track.
void swap_contents(Record& a, Record& b) {
  if (&a == &b) return;
  std::swap(a, b);
  for (const char* key : {"id", "next"}) {
    auto of_b = a.values.extract(key);
    a.values.insert(b.values.extract(key));
    b.values.insert(std::move(of_b));
  }
}

}  // namespace

EditionPtr plausible_board(const Edition& edition, std::uint64_t seed, std::uint64_t index, double jitter) {
  const GameSpec& spec = *edition.spec;
  BoardLuck luck({seed, index});
  auto board = std::make_shared<Edition>(edition);
  for (const std::vector<int>& stretch : stretches_of(spec, edition.data)) {
    for (int left = static_cast<int>(stretch.size()); left > 1; --left) {
      swap_contents(board->data.board[stretch[left - 1]], board->data.board[stretch[below(luck.word(), left)]]);
    }
  }

  const Money unit = money_unit(spec, edition.data);
  const Money step = unit % 10 == 0 ? unit / 10 : 1;
  EditionData jittered = board->data;
  for_each_printed_amount(spec, jittered, [&](Money& amount) {
    const double factor = 1 + jitter * (std::ldexp(luck.word(), -31) - 1);
    amount = std::clamp<Money>(std::llround(static_cast<double>(amount) * factor / static_cast<double>(step)) * step,
                               -kMaxAmount, kMaxAmount);
  });
  Faults faults;
  spec.check(jittered, faults);
  if (!has_errors(faults)) board->data = std::move(jittered);  // larger amounts can pass the limit on scores
  board->name += " (made-up board " + std::to_string(index) + ")";
  board->provenance["board"] = board->provenance["cards"] = "stand-in";
  board->hash = edition_hash(spec, board->data);
  return board;
}

}  // namespace lifesim
