// The machine's loop, its calls and its questions.
#include "sim/lanes/own/machine.h"

#include "sim/lanes/own/cards.h"

namespace lifesim::own::listed {

Machine::Machine(Table& table, GameId first)
    : luck(table, first), table_(table), plan_(*table.plan), book_(plan_.book), no_card_(book_.no_card()) {
  Stores& stores = first_frame_.stores;
  stores.fill({&no_card_, 0});
  stores[kInConstants] = {const_cast<double*>(book_.constants.data()), 0};  // which no step writes to
  stores[kInScratch] = {table.scratch.data(), kGames - 1};
  stores[kInCounters] = {table.counters.data(), ~0U};
  stores[kInShared] = {table.shared.data(), kGames - 1};
  stores[kTheActor] = {table.seats.data(), ~0U};
  first_frame_.free = table.frames.data();
  first_frame_.blocks = blocks_.data();
}

void Machine::stand_on_own_space(Frame& frame, List list) const {
  const Column rows = frame.stores[kTheSpace] = frame.new_column();
  const int first_row = plan_.first_space_row;
  for (const unsigned pawn : list) rows.values[game_of(pawn)] = first_row + table_.spaces[pawn];
}

bool Machine::perform(int routine, List list, std::optional<Task::Kind> then) {
  if (routine == kNoRoutine || list.empty()) return false;
  then_ = then;
  has_interrupted_ = false;
  if (then && plan_.scripts[routine].may_interrupt) {
    for (const PawnId pawn : list) performers_[game_of(pawn)] = pawn;
  }
  Frame frame = first_frame_;
  if (plan_.scripts[routine].reads_space) stand_on_own_space(frame, list);
  frame.stores[kTheSelf] = frame.stores[kTheSpace];
  run(routine, frame, list);
  return has_interrupted_;
}

void Machine::evaluate(int routine, List list, std::optional<int> space) {
  Frame frame = first_frame_;
  if (frame_in_hand_ != nullptr) {
    frame.free = frame_in_hand_->free;
    frame.blocks = frame_in_hand_->blocks;
  }
  double row = plan_.first_space_row + space.value_or(0);
  frame.stores[kTheSpace] = {&row, 0};
  if (!space && plan_.scripts[routine].reads_space) stand_on_own_space(frame, list);
  frame.stores[kTheSelf] = frame.stores[kTheSpace];
  run(routine, frame, list);
}

void Machine::run(int routine, Frame frame, List list) {
  constexpr int kColumnsOfSetting = 4;  // this frame's mover, and the next frame's space, card and mover
  const Script& script = plan_.scripts[routine];
  const auto blocks = static_cast<int>(script.blocks.size());
  const auto columns = (frame.free - table_.frames.data()) / kGameColumn + script.variables + kColumnsOfSetting;
  if (++frame.depth > kMostFrames || columns > Table::kFrameColumns ||
      frame.blocks - blocks_.data() + blocks > kMostBlocks || frame.first_offer + kMaxVariables > UINT8_MAX ||
      !table_.arena.has_room(blocks * list.size())) [[unlikely]] {
    for (const unsigned pawn : list) {
      table_.spoil(pawn);
      values[game_of(pawn)] = 0;
    }
    return;
  }
  if (script.reads_mover) {
    const Column movers = frame.stores[kTheMover] = frame.new_column();
    for (const unsigned pawn : list) movers[pawn] = seat_of(pawn);
  }
  frame.stores[kInVariables] = {std::exchange(frame.free, frame.free + script.variables * kGameColumn), kGames - 1};
  Arena::Room room(table_.arena);
  for (int block = 0; block < blocks; ++block) frame.blocks[block] = room.queue(list.size());
  frame.blocks[0].append(list);
  for (int block = 0; block < blocks;)
    block = frame.blocks[block].empty() ? block + 1 : run_block(script, frame, block);
}

// Gives the earliest block where games may be waiting.
int Machine::run_block(const Script& script, const Frame& frame, int block) {
  List list = frame.blocks[block].take();
  for (const Line* next = &script.lines[script.blocks[block]];; ++next) {
    const Line& line = *next;
    if (line.code <= Code::holds) {
      work_out(line, frame, list);
    } else if (line.code <= Code::next_card) {
      branch(line, frame, list, block);
      return std::min(block + 1, line.number);
    } else if (line.code >= Code::draw && line.code <= Code::move_card) {
      handle_cards(line, frame, list);
    } else if (line.code >= Code::clear_options && line.code <= Code::rank_option) {
      add_options(line, frame, list);
    } else if (line.code == Code::pick || line.code == Code::ask) {
      settle_choice(script, line, frame, list);
      return block + 1;
    } else if (is_call(line.code) || line.code == Code::choose_branch) {
      list = call(script, line, frame, list);
    } else if (line.code == Code::leave) {
      return block + 1;
    } else if (line.code == Code::result) {
      const Column value = frame.at(line.b);
      for (const unsigned pawn : list) values[game_of(pawn)] = value[pawn];
      return block + 1;
    } else if (line.code >= Code::win) {
      list = end_games(line, list);
    } else {
      change(line, frame, list);
    }
  }
}

void Machine::branch(const Line& line, const Frame& frame, List list, int block) const {
  Queue& target = frame.blocks[line.number];
  const Column b = frame.at(line.b);
  const Column c = frame.at(line.c);
  const auto jump_unless = [&](auto test) { split(list, frame.blocks[block + 1], target, test); };
  // Tests of equality are spelled so that they compile without a branch.
  const auto equal = [=](unsigned pawn) { return (b[pawn] <= c[pawn]) & (b[pawn] >= c[pawn]); };
  const auto zero = [=](unsigned pawn) { return std::bit_cast<std::uint64_t>(b[pawn]) << 1U == 0; };
  switch (line.code) {
    case Code::loop:
      for (const unsigned pawn : list) {
        if (table_.has_time(pawn)) target.push(pawn);
      }
      return;
    case Code::jump:
      if (line.number == block) target.end += list.size();
      return line.number == block ? void() : target.append(list);
    case Code::jump_if: return jump_unless(zero);
    case Code::jump_unless: return split(list, target, frame.blocks[block + 1], zero);
    case Code::jump_unless_less: return jump_unless([=](unsigned pawn) { return b[pawn] < c[pawn]; });
    case Code::jump_unless_less_equal: return jump_unless([=](unsigned pawn) { return b[pawn] <= c[pawn]; });
    case Code::jump_unless_equal: return jump_unless(equal);
    case Code::jump_unless_not_equal: return split(list, target, frame.blocks[block + 1], equal);
    case Code::next_card: return next_card(line, frame, list, block);
    default: return next_player(line, frame, list, block);
  }
}

// Gives the games that go on.
List Machine::call(const Script& script, const Line& line, const Frame& frame, List list) {
  Frame called = frame;
  called.blocks += script.blocks.size();
  called.first_offer += line.offers;
  if (line.code == Code::choose_branch) {
    Arena::Room room(table_.arena);
    Queue on_forks = room.queue(list.size());
    for (const unsigned pawn : list) {
      if (table_.has(pawn, kHasYetToStart) || !book_.course[table_.spaces[pawn]].fork) continue;
      table_.answers[game_of(pawn)] = next_tag(pawn);
      on_forks.push(pawn);
    }
    frame_in_hand_ = &called;
    ask_branches(on_forks.take(), false);
    frame_in_hand_ = nullptr;
    return list;
  }
  if (line.code != Code::call_part) list = keep_if(list, [&](unsigned pawn) { return table_.has_time(pawn); });
  const int halts = halts_;
  if (line.code == Code::obey || line.code == Code::play) {
    obey(line, called, list);
  } else if (const int routine = line.code == Code::call_pay_day ? book_.on[kOnPayDay] : line.number;
             routine != kNoRoutine && !list.empty()) {
    run(routine, called, list);
  }
  if (halts == halts_) return list;
  return keep_if(list, [&](unsigned pawn) { return (table_.status[game_of(pawn)] & kHalted) == 0; });
}

void Machine::obey(const Line& line, Frame frame, List list) {
  const Column given = frame.at(line.a);
  const Column cards = frame.stores[kTheCard] = frame.stores[kTheSelf] = frame.new_column();
  const bool plays = line.code == Code::play;
  if (plays) {
    for (const unsigned pawn : list) GameCards(table_, game_of(pawn)).move(given.whole(pawn), kInPlay);
  }
  Arena::Room room(table_.arena);
  Queue settled = room.queue(list.size());
  Queue unsettled = room.queue(list.size());
  const Charge* const charges = plan_.for_cards.data();
  split(list, settled, unsettled, [&](unsigned pawn) {
    cards[pawn] = given[pawn];
    return table_.settle(pawn, charges[given.whole(pawn)], !table_.has(pawn, kIsRetired));
  });
  const List with_effects = unsettled.take();
  stand_on_own_space(frame, with_effects);
  by_routine(
      with_effects, [&](unsigned pawn) { return book_.cards[cards.whole(pawn)].effect; },
      [&](int routine, List alike) { return routine == kNoRoutine ? void() : run(routine, frame, alike); });
  for (const unsigned pawn : plays ? list : List()) {
    GameCards own(table_, game_of(pawn));
    const int card = cards.whole(pawn);
    if (card != book_.no_card() && own.place_of(card) == kInPlay) own.move(card, kDiscarded);
  }
}

void Machine::add_options(const Line& line, const Frame& frame, List list) const {
  if (line.code == Code::clear_options) {
    for (const unsigned pawn : list) table_.option_counts[game_of(pawn)] = 0;
    return;
  }
  const Column best = frame.at(line.a);
  const Column items = frame.at(line.b);
  const Column scores = frame.at(line.c);
  const bool ranks = line.code == Code::rank_option;
  const int written = line.number;
  for (const unsigned pawn : list) {
    const unsigned game = game_of(pawn);
    int count = table_.option_counts[game];
    if (ranks) {
      if (count > 0 && !(scores[pawn] >= best[pawn])) continue;
      if (count > 0 && scores[pawn] > best[pawn]) count = 0;
      best[pawn] = scores[pawn];
    }
    if (count == kMaxOptions || !(std::abs(items[pawn]) <= kMaxAmount)) [[unlikely]] {
      table_.spoil(pawn);
      continue;
    }
    table_.item(game, count) = items.whole(pawn);
    table_.option_as_written(game, count) = written;
    table_.option_counts[game] = count + 1;
  }
}

void Machine::settle_choice(const Script& script, const Line& line, const Frame& frame, List list) {
  const Choice& choice = book_.choices[line.number];
  Arena::Room room(table_.arena);
  Queue undecided = room.queue(list.size());
  for (const unsigned pawn : list) {
    const bool has_choice = table_.option_counts[game_of(pawn)] > 1;
    const bool asks = has_choice & (line.code == Code::ask);
    table_.answers[game_of(pawn)] = (fork_tag(kMaxSpaces) + table_.since_spin[pawn].questions) & -int{asks};
    table_.since_spin[pawn].questions += asks;
    *undecided.end = static_cast<PawnId>(pawn);
    undecided.end += has_choice;
  }
  const List choosing = undecided.take();
  if (line.code == Code::ask) {
    decide(table_, luck, choosing, {choice.decision, &choice, &frame.stores});
  } else {
    const std::uint32_t* word = luck.of_effect(choosing);
    for (const unsigned pawn : choosing)
      table_.answers[game_of(pawn)] = below(*word++, table_.option_counts[game_of(pawn)]);
  }
  const Column item = choice.items == Group::Of::nothing ? frame.at({kInScratch})
                                                         : frame.at({kInVariables, choice.variable * kGameColumn});
  for (const unsigned pawn : list) {
    const unsigned game = game_of(pawn);
    int step = choice.step_if_none;
    if (table_.option_counts[game] > 0) {
      item[pawn] = table_.item(game, table_.answers[game]);
      step = choice.options[table_.option_as_written(game, table_.answers[game])].step;
    }
    frame.blocks[script.block_of_step[step]].push(pawn);
  }
}

// With every branch closed the pawn would be stuck, so then all are open.
void Machine::list_open_branches(List list) {
  const auto branches_of = [&](unsigned pawn) -> const std::vector<int>& {
    return book_.course.next(table_.spaces[pawn]);
  };
  const auto open = [&](unsigned pawn, int branch) {
    table_.item(game_of(pawn), table_.option_counts[game_of(pawn)]++) = branch;
  };
  for (const unsigned pawn : list) table_.option_counts[game_of(pawn)] = 0;
  for (int branch = 0; plan_.closes_branches && branch < kMaxBranches; ++branch) {
    const auto space_of = [&](unsigned pawn) {
      return branch < std::ssize(branches_of(pawn)) ? branches_of(pawn)[branch] : -1;
    };
    by_routine(list, space_of, [&](int space, List alike) {
      if (space < 0) return;
      const int condition = book_.course[space].open_if;
      if (condition != kNoRoutine) evaluate(condition, alike, space);
      for (const unsigned pawn : alike) {
        if (condition == kNoRoutine || values[game_of(pawn)] != 0) open(pawn, branch);
      }
    });
  }
  for (const unsigned pawn : list) {
    if (table_.option_counts[game_of(pawn)] > 0) continue;
    for (int branch = 0; branch < std::ssize(branches_of(pawn)); ++branch) open(pawn, branch);
  }
}

void Machine::ask_branches(List list, bool is_moving) {
  list_open_branches(list);
  Arena::Room room(table_.arena);
  Queue undecided = room.queue(list.size());
  for (const unsigned pawn : list) {
    if (table_.option_counts[game_of(pawn)] > 1) {
      undecided.push(pawn);
    } else {
      table_.answers[game_of(pawn)] = 0;
    }
  }
  decide(table_, luck, undecided.take(), {.decision = book_.fork_decision, .is_moving = is_moving});
  for (const unsigned pawn : list)
    table_.travellers[pawn].branch_number = 1 + table_.item(game_of(pawn), table_.answers[game_of(pawn)]);
}

}  // namespace lifesim::own::listed
