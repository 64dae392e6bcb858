#include "sim/lanes/own/view.h"

#include <cmath>
#include "sim/lanes/own/cards.h"

namespace lifesim::own::listed {
namespace {

// A worth runs `rules.assets`, and a learned rule may name one many times.
class RememberingView {
 public:
  explicit RememberingView(const View& view) : view_(view) {}

  double read(int reading, int option) {
    const int of_player = reading % kReadingsOfPlayer;
    if (of_player < kReadWorth || of_player > kReadBestRivalWorth) return view_.read(reading, option);
    const int key = reading == of_player ? reading : reading * kMaxOptions + option;
    Memory& memory = memories_[2 * (of_player - kReadWorth) + (reading != of_player)];
    if (memory.key != key) memory = {key, view_.read(reading, option)};
    return memory.value;
  }

 private:
  struct Memory {
    int key = kNoReading;
    double value = 0;
  };

  const View& view_;
  std::array<Memory, 2 * (kReadBestRivalWorth - kReadWorth + 1)> memories_;
};

int best_option(const Chooser& chooser, const View& plain, int options, int lucky) {
  RememberingView view(plain);
  if (chooser.yes_no) return chooser.program.run(view, 1, lucky) != 0;
  int chosen = 0;
  double top = chooser.program.run(view, 0, lucky);
  for (int option = 1; option < options; ++option) {
    const double score = chooser.program.run(view, option, lucky);
    chosen += (option - chosen) & -static_cast<int>(std::isgreater(score, top));
    top = score > top ? score : top;
  }
  return chosen;
}

}  // namespace

void decide(Table& table, const ListLuck& luck, List list, const Asking& asking) {
  const Plan& plan = *table.plan;
  const std::uint32_t* const words =
      (plan.lucky_decisions >> asking.decision & 1U) != 0 ? luck.of_whim(list) : table.wanted.words.data();
  BySeat<const Chooser*> choosers{};
  for (int player = 0; player < plan.players; ++player)
    choosers[player] = &plan.setup.lineup[player].choosers[asking.decision];
  for (std::size_t index = 0; const unsigned pawn : list) {
    const Chooser& chooser = *choosers[table.players[pawn]];
    const int options = table.option_counts[game_of(pawn)];
    const int lucky = below(words[index++], options);
    table.answers[game_of(pawn)] = chooser.kind == Chooser::Kind::random ? lucky
                                   : chooser.kind == Chooser::Kind::fixed
                                       ? chooser.fixed_option
                                       : best_option(chooser, View(table, pawn, asking), options, lucky);
  }
}

double View::worth(unsigned pawn) const {
  const Plan& plan = *table_.plan;
  const auto of_game = static_cast<double>(table_.cash[pawn] - table_.loans[pawn] * plan.rules.loan_repayment);
  if (!counts_assets_) return of_game;
  if (table_.has(pawn, kIsBankrupt)) return 0;
  if (!plan.book.assets) return of_game;
  View plain(table_, pawn);
  plain.counts_assets_ = false;
  const double assets = rounded(plan.book.assets->run(plain, 0, 0));
  return of_game + (std::isnan(assets) ? 0 : std::clamp(assets, -kMaxScore, kMaxScore));
}

double View::read(unsigned pawn, int reading, int option) const {
  const unsigned game = game_of(pawn);
  if (reading < kReadRetired) return read_game(pawn, reading, option);
  if (reading >= kReadingsOfPlayer) {
    const QuestionFact& player = asking_.choice->facts[reading / kReadingsOfPlayer - 1];
    const bool is_there =
        player.from == QuestionFact::From::value && (player.variable != QuestionFact::kItem || has_item(option));
    return read(is_there ? pawn_at(static_cast<int>(read_question(player, option)), game) : pawn,
                reading % kReadingsOfPlayer, option);
  }
  if (reading >= kReadOfQuestion) return read_question(asking_.choice->facts[reading - kReadOfQuestion], option);
  if (reading >= kReadHolds) {
    const OwnCard& card = table_.plan->book.cards[reading - kReadHolds];
    return GameCards(const_cast<Table&>(table_), game).copies_held(seat_of(pawn), card.deck, card.row);
  }
  if (reading >= kReadCounter) return table_.counters[(reading - kReadCounter) * kPawnColumn + pawn];
  if (reading >= kReadShared) return table_.shared[(reading - kReadShared) * kGameColumn + game];
  if (reading >= kReadLeft)
    return table_.in_pile[reading - kReadLeft][game] + table_.discarded[reading - kReadLeft][game];
  return table_.has(pawn, reading == kReadRetired ? kIsRetired : kWentToCollege);
}

// `measure` takes what it has given so far, and a rival.
template <class Measure>
double View::over_rivals(unsigned pawn, double first, Measure measure) const {
  for (unsigned seat = 0; static_cast<int>(seat) < table_.plan->players; ++seat) {
    const unsigned rival = pawn_at(seat, game_of(pawn));
    if (rival != pawn && !table_.has(rival, kIsBankrupt)) first = measure(first, rival);
  }
  return first;
}

double View::read_game(unsigned pawn, int reading, int option) const {
  const Track& track = table_.plan->rules.track;
  const unsigned game = game_of(pawn);
  const int steps = asking_.is_moving ? table_.steps[game] : 0;
  const auto rivals_with = [&](Mark mark, bool has) {
    return over_rivals(pawn, 0, [&](double count, unsigned rival) { return count + (table_.has(rival, mark) == has); });
  };
  switch (reading) {
    case kReadOption: return option;
    case kReadSpace: return table_.spaces[pawn];
    case kReadCash: return static_cast<double>(table_.cash[pawn]);
    case kReadSeat: return seat_of(pawn) + 1;
    case kReadPlayers: return table_.plan->players;
    case kReadWorth: return worth(pawn);
    case kReadRank:
      return over_rivals(
          pawn, 1, [&, own = standing(pawn)](double rank, unsigned rival) { return rank + (standing(rival) > own); });
    case kReadBestRivalWorth: {
      const double best =
          over_rivals(pawn, -HUGE_VAL, [&](double most, unsigned rival) { return std::max(most, worth(rival)); });
      return std::isinf(best) ? worth(pawn) : best;
    }
    case kReadRivalsWorking: return rivals_with(kIsRetired, false);
    case kReadCollegeRivals: return rivals_with(kWentToCollege, true);
    case kReadStepsLeft: return steps;
    case kReadBranch: return track.next(table_.spaces[pawn])[table_.item(game, option)];
    case kReadLanding:
      return track
          .hop(track.branch_path(table_.spaces[pawn], table_.item(game, option)), std::clamp(steps, 1, track.spinner()))
          .space();
    case blank::kReadLoans: return static_cast<double>(table_.loans[pawn]);
    default: return table_.has(pawn, kCanBorrow);
  }
}

bool View::has_item(int option) const {
  return asking_.choice->options[table_.option_as_written(game_of(pawn_), option)].has_item;
}

double View::read_question(const QuestionFact& fact, int option) const {
  using From = QuestionFact::From;
  const unsigned game = game_of(pawn_);
  const Stores& stores = *asking_.stores;
  if (fact.from == From::nothing) return 0;
  if (fact.from == From::option_name) return table_.option_as_written(game, option) == fact.number;
  if (fact.from == From::column_of_row) {
    const Store row = fact.row == Area::space ? kTheSpace : fact.row == Area::card ? kTheCard : kTheSelf;
    return table_.plan->cell(fact.number, stores[row].whole(pawn_));
  }
  const bool is_item = fact.variable == QuestionFact::kItem;
  if (is_item && !has_item(option)) return 0;
  const double value =
      is_item ? table_.item(game, option) : stores[kInVariables].values[fact.variable * kGameColumn + game];
  if (fact.from == From::card_number) return 1 + value;
  return fact.from == From::value ? value : table_.plan->cell(fact.number, static_cast<int>(value));
}

}  // namespace lifesim::own::listed
