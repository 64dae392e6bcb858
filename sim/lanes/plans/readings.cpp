// The readings of engine/track/view.h and engine/track/own/play/view.h.
#include "engine/track/view.h"
#include "sim/lanes/plans/table_code.h"

namespace lifesim::lanes {

Value TableCode::best_rival(const Player& player, const std::function<Value(const Player&)>& measure) {
  Value best = kNoStanding;
  Value has_rival = 0;
  for (int place = 1; place < plan.players; ++place) {
    const Player rival = after(player, place);
    best = max(best, when(is_bankrupt(rival), kNoStanding, measure(rival)));
    has_rival = has_rival | !is_bankrupt(rival);
  }
  const Value own = measure(player);
  return when(has_rival, best, own).within(own.range);
}

Value TableCode::sum_of_rivals(const Player& player, const std::function<Value(const Player&)>& measure) {
  Value sum = 0;
  for (int place = 1; place < plan.players; ++place) {
    const Player rival = after(player, place);
    sum = sum + when(is_bankrupt(rival), 0, measure(rival));
  }
  return sum;
}

Value TableCode::outlook(const Player& player) {
  return as_money(worth(player) + salary(player) * look_up(plan.track.sure_pay_days(), get(player, field::space)));
}

Value TableCode::first_space(const Player& at_fork, Value branch) {
  return look_up(plan.branch_spaces, look_up(plan.track.first_branches(), get(at_fork, field::space)) + branch);
}

Value TableCode::read_track(const Player& player, int reading, const Option& option) {
  const auto of_rivals = [&](Field flag) {
    return sum_of_rivals(player, [&](const Player& rival) { return get(rival, flag); });
  };
  const auto path = [&] { return look_up(plan.track.first_branches(), get(player, field::space)) + option.card; };
  switch (reading) {
    case kReadOption: return max(option.number, 0);
    case kReadCard: return option.card;
    case kReadSpace: return get(player, field::space);
    case kReadCareer: return get(player, field::career);
    case kReadCash: return cash(player);
    case kReadDegree: return get(player, field::degree);
    case kReadSeat: return seat(player) + 1;
    case kReadPlayers: return plan.players;
    case kReadWorth: return worth(player);
    case kReadOutlook: return outlook(player);
    case kReadRank: return 1 + sum_of_rivals(player, [&](const Player& rival) { return worth(rival) > worth(player); });
    case kReadBestRivalWorth: return best_rival(player, [&](const Player& rival) { return worth(rival); });
    case kReadBestRivalOutlook: return best_rival(player, [&](const Player& rival) { return outlook(rival); });
    case kReadRivalsWorking:
      return sum_of_rivals(player, [&](const Player& rival) { return !get(rival, field::retired); });
    case kReadCollegeRivals: return of_rivals(field::college);
    case kReadStepsLeft: return option.steps_left;
    case kReadBranch: return first_space(player, option.card);
    case kReadLanding:
      return bits(
          look_up(plan.track.hop_words(), path() * plan.spinner + (min(max(option.steps_left, 1), plan.spinner) - 1)),
          0, Hop::kSpaceBits);
    default: return read_game(player, reading, option);
  }
}

Value TableCode::read_own(const Player& player, int reading) {
  if (reading >= own::kReadHolds) {
    const own::OwnCard& card = book->cards[reading - own::kReadHolds];
    return help(kCountCopies, card.deck, {player.entry, card.row}, {0, kMaxDeck}, Touches::only_reads);
  }
  if (reading >= own::kReadCounter) return counter(player, reading - own::kReadCounter);
  if (reading >= own::kReadShared) return shared(reading - own::kReadShared);
  if (reading >= own::kReadLeft) return cards_left(reading - own::kReadLeft);
  if (reading >= own::kReadHeldRow) return held_row(player, reading - own::kReadHeldRow) + 1;
  if (reading == own::kReadRound) return divide(max(get(field::turns, {0, INT32_MAX / 2}) - 1, 0), plan.players) + 1;
  return get(player, reading == own::kReadRetired ? field::retired : field::college);
}

// As Seen::value_of.
Value TableCode::value_for(const Program& score_or_assets, const Player& player) {
  const auto read = [&](int reading_at_place) {
    const int place = reading_at_place / own::kReadingsOfPlace;
    const int reading = reading_at_place % own::kReadingsOfPlace;
    const Player whose = after(player, place % plan.players);
    if (reading >= own::kReadOwns)
      return changing(book->first_changing(own::Area::space, own::kOwnerColumn) + reading - own::kReadOwns) ==
             seat(whose) + 1;
    if (reading >= own::kReadChanging) return changing(reading - own::kReadChanging);
    if (reading >= own::kReadHasCard) return place_of(reading - own::kReadHasCard) == seat(whose);
    if (reading == own::kReadIsPlaying) return place < plan.players ? !is_bankrupt(whose) : Value(0);
    return reading < own::kReadRetired ? read_track(whose, reading, {}) : read_own(whose, reading);
  };
  return checked(exactly(Op::round, value_of(*this, score_or_assets, read, 1)), kAmounts);
}

Value TableCode::with_assets(const Player& player, int reading) {
  Value total = book != nullptr && book->score ? value_for(*book->score, player) : read_track(player, reading, {});
  if (book != nullptr && book->assets)
    total = checked(exactly(Op::add, total, value_for(*book->assets, player)), kAmounts);
  return when(is_bankrupt(player), 0, total);
}

Value TableCode::standing(const Player& player) {
  return when(is_bankrupt(player), kNoStanding, with_assets(player, kReadWorth));
}

Value TableCode::read(const Player& player, int reading, const Option& option) {
  const auto best = [&](int of) {
    return best_rival(player, [&](const Player& rival) { return with_assets(rival, of); });
  };
  switch (reading) {
    case kReadWorth:
    case kReadOutlook: return with_assets(player, reading);
    case kReadBestRivalWorth: return best(kReadWorth);
    case kReadBestRivalOutlook: return best(kReadOutlook);
    case kReadRank:
      return 1 + sum_of_rivals(player, [&](const Player& rival) { return standing(rival) > standing(player); });
    default: return reading < own::kReadRetired ? read_track(player, reading, option) : read_own(player, reading);
  }
}

}  // namespace lifesim::lanes
