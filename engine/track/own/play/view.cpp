#include "engine/track/own/play/view.h"

#include <fmt/format.h>

#include "engine/core/option_names.h"
#include "engine/track/own/cards.h"

namespace lifesim::own {
namespace {

// Reads for `rules.score` and `rules.assets`, which cannot rest on themselves.
struct WithoutAssets {
  const Seen& seen;
  int about;

  double read(int reading_at_place, int option) const {
    const int place = reading_at_place / kReadingsOfPlace;
    const int reading = reading_at_place % kReadingsOfPlace;
    const int seat = (about + place) % seen.table.players;
    if (reading >= kReadOwns)
      return seen.book.cell(seen.own.changing.data(), Area::space, reading - kReadOwns, kOwnerColumn) == seat + 1;
    if (reading >= kReadChanging) return seen.own.changing[reading - kReadChanging];
    if (reading >= kReadHasCard) return seen.own.cards.places[reading - kReadHasCard] == seat;
    if (reading == kReadIsPlaying) return place < seen.table.players && !seen.table.is_bankrupt(seat);
    return reading < kReadRetired ? static_cast<double>(seen.sight.read(seat, reading, option))
                                  : seen.read(seat, reading, option);
  }
};

std::string label_in_play(const EditionData& data, const Rulebook& book, const State& own, int card) {
  const OwnCard& copy = book.cards[card];
  const DeckSpec& deck = book.spec.decks[book.game_decks + copy.deck];
  Record now;
  for (int column = kFixedColumns; column < std::ssize(book.columns); ++column) {
    const std::string& name = book.columns[column];
    const auto value = static_cast<std::int64_t>(book.cell(own.changing.data(), Area::card, card, column));
    if (book.first_changing(Area::card, column) < 0 || (value == 0 && !data.deck(deck.name)[copy.row].has(name)))
      continue;
    now.values[name] = book.holds_words[column] ? Value(book.words[value]) : Value(value);
  }
  return card_label(data, deck, copy.row, now);
}

}  // namespace

double Seen::read(int seat, int reading, int option) const {
  if (reading < kReadRetired) return read_game(seat, reading, option);
  if (reading >= kReadingsOfPlayer) {
    const QuestionFact& player = book.choices[own.choice].facts[reading / kReadingsOfPlayer - 1];
    const bool is_there = player.from == QuestionFact::From::value &&
                          (player.variable != QuestionFact::kItem ||
                           book.choices[own.choice].options[own.options.items[option].option].has_item);
    return read(is_there ? static_cast<int>(read_question(player, option)) : seat, reading % kReadingsOfPlayer, option);
  }
  if (reading >= kReadOfQuestion)
    return read_question(book.choices[own.choice].facts[reading - kReadOfQuestion], option);
  if (reading >= kReadHolds) {
    const OwnCard& card = book.cards[reading - kReadHolds];
    return copies_held(book, own.cards, seat, card.deck, card.row);
  }
  if (reading >= kReadCounter) return own.counters[seat][reading - kReadCounter];
  if (reading >= kReadShared) return own.shared[reading - kReadShared];
  if (reading >= kReadLeft) return own.cards.counts.decks[reading - kReadLeft].left();
  if (reading >= kReadHeldRow) return 1 + sight.held_row(seat, reading - kReadHeldRow);
  if (reading == kReadRound)
    return 1 + std::max(table.turns - 1, 0) / table.players;  // NOLINT(bugprone-integer-division)
  return reading == kReadRetired ? sight.pawn(seat).retired : sight.pawn(seat).college;
}

double Seen::read_game(int seat, int reading, int option) const {
  const auto best_rival = [&](int of) {
    return best_of_rivals(table, seat, [&](int rival) { return with_assets(rival, of); });
  };
  switch (reading) {
    case kReadWorth:
    case kReadOutlook: return with_assets(seat, reading);
    case kReadBestRivalWorth: return best_rival(kReadWorth);
    case kReadBestRivalOutlook: return best_rival(kReadOutlook);
    case kReadRank: {
      int rank = 1;
      const Money own_standing = standing(seat);
      for (int rival = 0; rival < table.players; ++rival) rank += standing(rival) > own_standing;
      return rank;
    }
    case kReadBranch:
    case kReadLanding: return static_cast<double>(sight.read(seat, reading, own.options.items[option].item));
    default: return static_cast<double>(sight.read(seat, reading, option));
  }
}

double Seen::value_of(const Program& program, int seat) const {
  WithoutAssets view{*this, seat};
  const double value = rounded(program.run(view, 0, 0));
  return std::isnan(value) ? 0 : std::clamp(value, -kMaxScore, kMaxScore);
}

double Seen::with_assets(int seat, int reading) const {
  if (table.is_bankrupt(seat)) return 0;
  auto total = static_cast<double>(sight.read(seat, reading, 0));
  if (book.score) total = value_of(*book.score, seat);
  return book.assets ? total + value_of(*book.assets, seat) : total;
}

double Seen::read_question(const QuestionFact& fact, int option) const {
  const OpenOption& open = own.options.items[option];
  const Frame& frame = own.frames.top();
  if (fact.from == QuestionFact::From::nothing) return 0;
  if (fact.from == QuestionFact::From::option_name) return open.option == fact.number;
  const auto cell = [&](Area area, int row) { return book.cell(own.changing.data(), area, row, fact.number); };
  if (fact.from == QuestionFact::From::column_of_row) {
    const bool of_card = fact.row == Area::card || (fact.row == Area::self && frame.setting.card != book.no_card());
    return of_card ? cell(Area::card, frame.setting.card) : cell(Area::space, frame.setting.space);
  }
  const bool is_item = fact.variable == QuestionFact::kItem;
  if (is_item && !book.choices[own.choice].options[open.option].has_item) return 0;
  const double value = is_item ? open.item : own.variables[frame.variables + fact.variable];
  if (fact.from == QuestionFact::From::card_number) return 1 + value;
  return fact.from == QuestionFact::From::value ? value : cell(fact.row, static_cast<int>(value));
}

double Seen::fact(int seat, const Fact& fact) const {
  const double reading = read(seat, fact.reading, 0);
  return fact.values.empty() ? reading : fact.values[static_cast<std::size_t>(reading)];
}

std::string option_text(const EditionData& data, const Rulebook& book, const State& own, int option) {
  const Choice& choice = book.choices[own.choice];
  const OpenOption& open = own.options.items[option];
  const Choice::Branch& written = choice.options[open.option];
  if (!written.has_item) return written.name;
  std::string item = choice.offers_players() ? fmt::format("seat {}", open.item + 1) : std::to_string(open.item);
  if (choice.offers_spaces()) item = space_label(data, open.item);
  if (choice.offers_cards()) item = label_in_play(data, book, own, open.item);
  return written.name.empty() ? item : fmt::format("{}: {}", written.name, item);
}

std::string unseen_option_text(const Rulebook& book, const State& own, int decider, int option, unsigned seats) {
  if (own.asker != State::Asker::effect || !book.choices[own.choice].offers_cards()) return "";
  const OpenOption& open = own.options.items[option];
  const Choice::Branch& written = book.choices[own.choice].options[open.option];
  if (!written.has_item || !book.decks[book.cards[open.item].deck].is_secret) return "";
  const int place = own.cards.places[open.item];
  if ((seats >> (place < kMaxPlayers ? place : decider) & 1U) != 0) return "";
  return written.name + (written.name.empty() ? "" : ": ") + "a face-down card";
}

int option_group(const Rulebook& book, const State& own, int option) {
  return book.group_of(book.choices[own.choice], own.options.items[option], option, own.options.items[0].option);
}

}  // namespace lifesim::own
