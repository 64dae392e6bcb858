#include "sim/lanes/own/plan.h"

namespace lifesim::own::listed {
namespace {

constexpr Charge kNoCharge{.base = 1.5 * kMaxAmount, .due_when = {-1, -1}};

Charge charge_of(const Tariff& tariff, int routine) {
  if (!tariff.exists) return routine == kNoRoutine ? Charge{} : kNoCharge;
  return {tariff.base,
          tariff.rate,
          {-static_cast<Money>(tariff.due_when[0]), -static_cast<Money>(tariff.due_when[1])},
          tariff.counter * kPawnColumn,
          tariff.gate * kPawnColumn};
}

Stride stride_of(const Course& course, int from, int steps) {
  if (steps == 0 || from == course.end() || course[from].fork || course[from].on_leaving != kNoRoutine)
    return {.space = static_cast<std::int16_t>(from), .waits = 1};
  const Course::Leap leap = course.leap(from, steps);
  const Square& square = course[leap.space];
  return {leap.space, static_cast<std::uint8_t>(leap.steps),
          square.only_if == kNoRoutine && (leap.steps == steps || square.stop)};
}

}  // namespace

Plan::Plan(const BlankGame::Rules& edition, const LaneSetup& lane_setup, lanes::DrawWords draw)
    : rules(edition),
      book(edition.book),
      setup(lane_setup),
      draw_words(draw),
      players(static_cast<int>(setup.lineup.size())),
      start(BlankGame::start(rules, players)),
      first_space_row(static_cast<int>(book.cards.size())),
      rows(first_space_row + book.course.nowhere() + 1) {
  if (setup.deal.deck >= 0) BlankGame::deal(rules, start, 0, setup.deal.deck, setup.deal.card);
  for (const Routine& routine : book.routines) {
    scripts.push_back(script_of(book, routine));
    scratch = std::max(scratch, scripts.back().scratch);
  }
  for (const OwnCard& card : book.cards) for_cards.push_back(charge_of(card.tariff, card.effect));
  for (const Strategy& strategy : setup.lineup) {
    for (std::size_t decision = 0; decision < strategy.choosers.size(); ++decision) {
      const Chooser& chooser = strategy.choosers[decision];
      lucky_decisions |= DecisionSet{chooser.kind == Chooser::Kind::random || chooser.needs_luck} << decision;
    }
  }
  lay_out_cells();
  lay_out_course();
  lay_out_turns();
}

void Plan::lay_out_cells() {
  for (int column = 0; column < book.row_width; ++column) {
    for (int row = 0; row < rows; ++row)
      cells.push_back((row < first_space_row ? book.card_cells(row) : book.row_cells(row - first_space_row))[column]);
  }
}

void Plan::lay_out_course() {
  const Course& course = book.course;
  for (int space = 0; space < course.nowhere(); ++space) {
    const Square& square = course[space];
    for (int steps = 0; steps < Stride::kWidth; ++steps) strides.push_back(stride_of(course, space, steps));
    for_passing.push_back(square.only_if != kNoRoutine ? kNoCharge : charge_of(square.for_passing, square.on_passing));
    for_landing.push_back(square.kind == kRetire ? kNoCharge : charge_of(square.for_landing, square.on_landing));
    spins_again.push_back(square.spins_again);
    bumps.push_back(book.bumping && !square.stop);
    on_landing.push_back(square.kind == kRetire ? static_cast<int>(scripts.size()) : square.on_landing);
    closes_branches |= square.open_if != kNoRoutine;
  }
}

void Plan::lay_out_turns() {
  for (int seat = 0; seat < players; ++seat) {
    for (int working = 1; working < 1 << players; ++working) {
      int turns = 1;
      while ((working >> (seat + turns) % players & 1) == 0) ++turns;
      next_turns[seat * kSeatSets + working] = {static_cast<PawnId>(pawn_at((seat + turns) % players, 0)),
                                                static_cast<std::uint16_t>(turns)};
    }
  }
}

}  // namespace lifesim::own::listed
