// A routine cut into blocks of steps, each of which runs over a whole list of games.
#pragma once

#include "engine/track/own/rulebook.h"
#include "sim/lanes/own/list.h"

namespace lifesim::own::listed {

// The extra cache line keeps one game's numbers from crowding into a few sets of the cache.
inline constexpr unsigned kGameColumn = kGames + 8;
inline constexpr unsigned kPawnColumn = kPawns + 8;

// Where an operand is. The last three name a row of Plan::cells.
enum Store : std::uint8_t {
  kInConstants,
  kInScratch,
  kInVariables,
  kInCounters,
  kInShared,
  kTheActor,
  kTheMover,
  kTheCard,
  kTheSpace,
  kTheSelf,
  kStores
};

struct Address {
  Store store = kInConstants;
  unsigned offset = 0;
};

// An Instruction whose operands are all columns. A cell of a row is first fetched by a `column` step.
struct Line {
  Code code = Code::jump;
  Op op = Op::constant;
  std::uint8_t counter = 0;
  Address a;
  Address b;
  Address c;
  int number = 0;  // for a jump, a block
  int offers = 0;  // that the routine has open before this step
  int deck = 0;    // of the latest of them
};

struct Script {
  std::vector<Line> lines;  // a block ends with one that sends its games on
  std::vector<int> blocks;  // the first line of each
  std::vector<int> block_of_step;
  int variables = 0;
  int scratch = 0;  // columns
  bool reads_mover = false;
  bool reads_space = false;  // for these two, it may also be a routine that it calls
  bool may_interrupt = false;
};

inline bool is_call(Code code) {
  return code == Code::obey || code == Code::play || (code >= Code::call && code <= Code::call_pay_day);
}

Script script_of(const Rulebook& book, const Routine& routine);

}  // namespace lifesim::own::listed
