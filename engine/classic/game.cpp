#include "engine/classic/game.h"

#include <fmt/format.h>

#include "engine/core/option_names.h"

namespace lifesim::classic {

State Game::start(const Rules& rules, int players) {
  auto state = track_start<State>(rules, players);
  for (Player& player : state.seats) {
    player.career = rules.careers.none();
    player.salary = rules.salaries.none();
    player.house = rules.houses.none();
  }
  state.free_stocks = rules.stocks;
  state.pile = static_cast<int>(rules.tiles.size()) - rules.estates_tiles;
  return state;
}

void Game::deal(const Rules& rules, State& state, int seat, int deck, int row) {
  const int card = deck == kCareerDeck   ? rules.careers.first_of_row(row)
                   : deck == kSalaryDeck ? rules.salaries.first_of_row(row)
                                         : rules.houses.first_of_row(row);
  state.deal = {seat, deck, card};
}

std::string Game::option_text(const EditionData& data, const Rules& rules, const State& state, int option) {
  const auto career = [&] { return data.deck("career")[rules.careers[career_of_option(state, option)].row].label(); };
  const auto salary = [&] {
    return fmt::format("salary {}", fmt::group_digits(rules.salaries[salary_of_option(state, option)].salary));
  };
  const std::string keep = option == 0 ? "keep " : "";
  switch (state.question.decision) {
    case kFork: return space_label(data, rules.track.next(state.player().space)[option]);
    case kCareer: return career();
    case kPickSalary: return salary();
    case kJobSwap: return fmt::format("{}{} with {}", keep, career(), salary());
    case kPickTrade:
      return option == 0 ? keep + salary() : fmt::format("seat {}'s {}", rival_of_option(state, option) + 1, salary());
    case kPickVictim: return fmt::format("from seat {}", rival_of_option(state, option) + 1);
    case kEstates: return option == 0 ? "no (Countryside Acres)" : "yes (Millionaire Estates)";
    default: return yes_or_no(option);
  }
}

std::vector<std::string> Game::option_groups(const EditionData& data, int decision) {
  switch (decision) {
    case kFork: return ids_of(data.board);
    case kCareer: return ids_of(data.deck("career"));
    case kPickSalary: return ids_of(data.deck("salary"));
    default: return plain_option_groups(spec().decisions[decision]);
  }
}

int Game::option_group(const Rules& rules, const State& state, int option) {
  switch (state.question.decision) {
    case kFork: return rules.track.next(state.player().space)[option];
    case kCareer: return rules.careers[career_of_option(state, option)].row;
    case kPickSalary: return rules.salaries[salary_of_option(state, option)].row;
    default: return std::min(option, 1);
  }
}

std::string_view Game::broken_invariant(const Rules& rules, const State& state) {
  std::int64_t tiles = state.pile + rules.estates_tiles;
  std::uint32_t stocks = state.free_stocks;
  for (const Player& player : state.seats) {
    if (player.cash < 0 && !player.retired) return "a working player's cash is negative";
    if (player.tiles < 0 || state.pile < 0) return "tiles are negative";
    if ((stocks & player.stocks) != 0) return "a stock has two owners";
    if (rules.careers[player.career].degree && !player.degree) return "a career is held without its degree";
    if (player.home_insured && player.house == rules.houses.none()) return "there is home insurance without a house";
    stocks |= player.stocks;
    tiles += player.tiles;
  }
  if (stocks != rules.stocks) return "stocks are not conserved";
  if (state.phase != TrackPhase::over && tiles != static_cast<std::int64_t>(rules.tiles.size())) {
    return "tiles are not conserved";
  }
  if (!cards_are_distinct(state, &Pawn::career, rules.careers.none()) ||
      !cards_are_distinct(state, &Player::salary, rules.salaries.none()) ||
      !cards_are_distinct(state, &Player::house, rules.houses.none())) {
    return "two players hold one card";
  }
  return pawns_share_a_space(rules.track, state) ? "two pawns share a space" : "";
}

}  // namespace lifesim::classic
