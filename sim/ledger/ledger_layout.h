// What is kept of each game when --detail or --columns asks for more than its outcome. Each thing kept is a cell.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lifesim {

// What a game may count for each player. An edition's own counters follow.
enum GameCount { kWorkingTurns, kLoansTaken, kTilesHeld, kChildrenHad, kPegsHeld, kGameCounts };

// A cell that each player has is that of the lineup's first, and the others' follow it.
struct LedgerLayout {
  static constexpr int kNoCell = -1;

  struct Count {
    std::string name;  // empty when this game has no such thing
    std::int64_t start = 0;
    bool shared = false;
  };

  struct DeckCells {
    int cards = 0;
    int first_held = 0;  // each player's: a row from 1, or 0 for none
    int last_held = 0;
    bool can_be_held = false;
  };

  // A decision's options fall into groups. For each player, a group counts the times it was taken and passed over.
  struct DecisionCells {
    std::vector<std::string> groups;
    std::vector<std::int32_t> taken;  // by group; kNoCell for one that cannot be offered
    // Its two groups are always offered together, so taking the second is kept as passing over the first.
    bool either_or = false;
  };

  int money(int source) const { return source * players; }
  int count(int index) const { return first_count + index * players; }
  int taken(int decision, int group) const { return decisions[decision].taken[group]; }
  int passed(int decision, int group) const {
    return decisions[decision].either_or ? taken(decision, 1 - group) : taken(decision, group) + players;
  }

  // Only a layout that `follows_play` has these, which are for the table as a whole.
  int landings(int row) const { return first_landing + row; }
  int drawn(int deck, int row) const { return decks[deck].cards + 2 * row; }
  int held(int deck, int row) const { return drawn(deck, row) + 1; }  // 1 if anyone ever did
  int ran(int branch) const { return first_branch + branch; }
  int stages_reached() const { return first_standing - 1; }
  int standing(int stage, int seat) const { return first_standing + stage * players + seat; }

  bool follows_play() const { return stages > 0; }
  // The cells from here on are small: they count one at a time.
  int first_small() const { return standing(stages, 0); }

  int players = 0;
  std::vector<Count> counts;
  std::vector<DeckCells> decks;
  std::vector<DecisionCells> decisions;
  int first_count = 0;
  int first_landing = 0;
  int first_branch = 0;
  int first_standing = 0;
  int cells = 0;
  int stages = 0;  // long games are sampled every few rounds
  int rounds_per_stage = 1;
  bool has_rows = true;  // without them, nothing reads the counts at the end, or who held a card first and last
};

}  // namespace lifesim
