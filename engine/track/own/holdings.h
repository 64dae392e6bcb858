// The totals over what each player holds, and the numbers of cards and spaces that change. Both engines keep them with
// this. `add` takes a seat, a counter and an amount.
#pragma once

#include "engine/track/own/rulebook.h"

namespace lifesim::own {

// A `seat` may be any place of a card, or -1.
template <class Add>
void count_row(const Rulebook& book, const std::int32_t* changing, Area area, int row, int seat, double sign, Add add) {
  if (seat < 0 || seat >= kMaxPlayers) return;
  const OwnDeck& deck = area == Area::card ? book.decks[book.cards[row].deck] : book.spaces;
  add(seat, deck.held_counter, sign);
  for (const OwnDeck::Total& total : deck.totals)
    add(seat, total.counter, sign * book.cell(changing, area, row, total.column));
}

// The blank card and `nowhere` never change.
template <class Add>
void change_cell(const Rulebook& book, std::int32_t* changing, const auto& cards, Area area, int row, int column,
                 std::int32_t value, Add add) {
  if (row == (area == Area::card ? book.no_card() : book.course.nowhere())) return;
  const auto count = [&](double sign) {
    const int holder =
        area == Area::card ? cards.places[row] : static_cast<int>(book.cell(changing, area, row, kOwnerColumn)) - 1;
    count_row(book, changing, area, row, holder, sign, add);
  };
  count(-1);
  changing[book.first_changing(area, column) + row] = value;
  if (column == kOwnerColumn) changing[book.first_changing(area, kOwnedColumn) + row] = value != 0;
  count(1);
}

inline int next_owned(const Rulebook& book, const std::int32_t* changing, int from, int owner) {
  const std::int32_t* const owners = changing + book.first_changing(Area::space, kOwnerColumn);
  return static_cast<int>(std::find(owners + from, owners + book.course.nowhere(), owner) - owners);
}

inline auto adding_to(State& own) {
  return [&own](int seat, int counter, double amount) { own.counters[seat][counter] += amount; };
}

}  // namespace lifesim::own
