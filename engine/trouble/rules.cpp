#include "engine/trouble/rules.h"

#include <algorithm>

#include "engine/core/board_links.h"

namespace lifesim::trouble {
namespace {

template <class Names>
int position_of(const Names& names, std::string_view name) {
  return static_cast<int>(std::find(names.begin(), names.end(), name) - names.begin());
}

}  // namespace

Rules::Rules(const EditionData& data)
    : size(static_cast<int>(data.board.size())),
      spinner(data.rules.small("spinner")),
      cars(data.rules.small("cars")),
      pegs_needed(data.rules.number("pegs_needed")),
      baby_pass(data.rules.small("baby_pass")),
      baby_land(data.rules.small("baby_land")),
      max_turns(data.rules.small("max_turns")) {
  for (const std::string& face : data.rules.texts("die"))
    die.push_back(static_cast<Face>(position_of(kFaceNames, face)));
  for (const std::int64_t pegs : data.rules.numbers("speedway")) speedway_pegs.push_back(static_cast<int>(pegs));
  const std::vector<std::string>& effects = spec().decks[kActionDeck].fields.front().choices;
  for (const int row : data.cards("action")) {
    const Record& card = data.deck("action")[row];
    cards.push_back({row, static_cast<Effect>(position_of(effects, card.text("effect"))), card.small("amount")});
  }

  const Links links = link_rows(data.board, true);
  for (int space = 0, row = rows_of_kind(data.board, "entry").front(); space < size;
       ++space, row = links[row].front()) {
    rows.push_back(row);
    kinds.push_back(static_cast<Kind>(index_by_name(spec().kinds, data.board[row].text("kind"))));
    if (kinds.back() == kEntry) entries.push_back(space);
    if (kinds.back() == kSpeedway) speedways.push_back(space);
  }

  faces = static_cast<int>(die.size());
  list_presses();
  list_routes();
  list_threats();
}

void Rules::list_presses() {
  for (const Face face : die) {
    for (int number = 1; number <= kMaxSpinner; ++number) {
      const int steps = number * kFaceSteps[face];
      presses_.push_back({static_cast<std::int16_t>(steps), static_cast<std::int16_t>(wrap(steps)), face == kSwitch});
    }
  }
}

void Rules::list_routes() {
  pegs_before_.push_back(0);
  for (int unrolled = 0; unrolled < size + kLongestDrive; ++unrolled) {
    pegs_before_.push_back(pegs_before_.back() + (kinds[wrap(unrolled)] == kBaby ? baby_pass : 0));
  }
  for (int steps = -kMaxSpinner; steps <= 2 * spinner; ++steps) {
    for (int from = 0; from < size; ++from) {
      const int to = wrap(from + steps);
      const int passed = pegs_for_passing(steps < 0 ? to : from, std::max(std::abs(steps) - 1, 0));
      const int landed = kinds[to] == kBaby ? baby_land : 0;
      routes_.push_back({static_cast<std::int16_t>(to), static_cast<std::int16_t>(passed + landed)});
    }
  }
}

void Rules::list_threats() {
  for (const Threat threat : {kFromStart, kFromTrack, kFromHome}) {
    std::vector<int> presses(size);
    for (int side = 0; side < faces && threat != kFromHome; ++side) {
      if (threat == kFromStart && die[side] == kUTurn) continue;
      for (int number = 1; number <= spinner; ++number) ++presses[press(number, side).shift];
    }
    for (int distance = 0; distance < 2 * size + kThreatsAtOnce; ++distance) {
      threats_.push_back(static_cast<std::int16_t>(presses[distance % size] * 1000 / (spinner * faces)));
    }
  }
}

int Rules::turn_off(int seat, int players) const {
  const std::size_t entry = players == 2 && seat == 1 ? entries.size() / 2 : seat;
  return wrap(entries[entry] - 1);
}

}  // namespace lifesim::trouble
