// Parts of one run, played anywhere and merged exactly.
#pragma once

#include "sim/commands/setup/result.h"
#include "sim/commands/setup/study.h"

namespace lifesim {

// The study behind a saved simulate, compare, tournament or sweep result.
Study stored_study(const SavedResult& result);

// --shard I/N.
Shard shard_of(const Options& options);
// What a part's result carries for `merge`.
Json shard_json(const Shard& shard, const std::string& fingerprint, const std::vector<Tally>& tallies);

struct Merged {
  std::string kind;
  Answer answer;
};

// Takes the parts in any order, one at a time. Refuses parts that repeat, differ in setup or leave a gap.
Merged merge_shards(std::size_t count, const std::function<SavedResult(std::size_t)>& read_part);

}  // namespace lifesim
