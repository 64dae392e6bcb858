#include "engine/trouble/rules.h"

#include <algorithm>

#include "engine/core/board_links.h"

namespace lifesim::trouble {
namespace {

template <class Names>
int position_of(const Names& names, std::string_view name) {
  return static_cast<int>(std::find(names.begin(), names.end(), name) - names.begin());
}

void count_presses(Rules& rules) {
  rules.presses_reaching.assign(rules.size, 0);
  rules.presses_entering.assign(rules.size, 0);
  for (const Face face : rules.die) {
    for (int number = 1; number <= rules.spinner; ++number) {
      const int distance = rules.wrap(number * kFaceSteps[face]);
      ++rules.presses_reaching[distance];
      rules.presses_entering[distance] += face != kUTurn;
    }
  }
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

  babies_before_.push_back(0);
  for (int unrolled = -kLongestDrive; unrolled < size + kLongestDrive; ++unrolled) {
    wrapped_.push_back((unrolled % size + size) % size);
    babies_before_.push_back(babies_before_.back() + (kinds[wrapped_.back()] == kBaby));
  }
  count_presses(*this);
}

int Rules::turn_off(int seat, int players) const {
  const std::size_t entry = players == 2 && seat == 1 ? entries.size() / 2 : seat;
  return wrap(entries[entry] - 1);
}

}  // namespace lifesim::trouble
