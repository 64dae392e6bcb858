// Finds every script of an edition, and lays the compiled ones out by space, card and occasion.
#include "engine/track/own/compile/compile_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "engine/track/own/compile/compilation.h"

namespace lifesim::own {
namespace {

constexpr int kTurnsForEachSpace = 20;  // six players who take one step a turn need 6
constexpr int kFewestTurns = 1000;

// The routines of a kind or of one space.
struct Scripts {
  int effect = kNoRoutine;
  int pass_effect = kNoRoutine;
  int leave_effect = kNoRoutine;
  int only_if = kNoRoutine;
  int open_if = kNoRoutine;
};

// `path` is the record's in --set, and `place` its own.
Scripts scripts_of(Compilation& all, const Record& record, const Place& place, const std::string& path,
                   const std::string& source) {
  const auto at = [&](const char* key) { return Place{place.part, place.deck, place.row, key}; };
  const auto effect = [&](const char* key) { return all.effect(record, at(key), path + "." + key, source); };
  const auto condition = [&](const char* key) { return all.expression(record, at(key), path + "." + key); };
  return {place.part == Place::Part::section ? all.kind_effect(source) : effect("effect"), effect("pass_effect"),
          effect("leave_effect"), condition("only_if"), condition("open_if")};
}

Square square_of(Compilation& all, int row, const Scripts& of_kind) {
  const Record& space = all.data.board[row];
  const Record& kind = all.data.section(kind_section(space.text("kind")));
  const Scripts own = scripts_of(all, space, Place::space(row), "board." + space.id(),
                                 "space " + space.id() + (space.has("name") ? ": " + space.text("name") : ""));
  Square square{.only_if = own.only_if != kNoRoutine ? own.only_if : of_kind.only_if,
                .open_if = own.open_if != kNoRoutine ? own.open_if : of_kind.open_if,
                .kind = all.track.start(false) == row ? kStartCareer : all.track.kind(row),
                .stop = all.track.is_stop(row),
                .fork = all.track.next(row).size() > 1};
  const int pay_day = square.kind == kPayDay ? all.book.on[kOnPayDay] : kNoRoutine;
  square.on_landing = all.in_turn({pay_day, of_kind.effect, own.effect});
  const bool acts_in_passing = (space.has("when") ? space : kind).text("when") == "pass";
  square.on_passing =
      all.in_turn({acts_in_passing ? square.on_landing : pay_day, of_kind.pass_effect, own.pass_effect});
  square.on_leaving = all.in_turn({of_kind.leave_effect, own.leave_effect});
  square.spins_again =
      is_own_stop(all.data, space) && (square.kind == kPlain || square.kind >= kPayDay) && square.kind != kRetire;
  return square;
}

void compile_board(Compilation& all) {
  std::map<std::string, Scripts> kinds;
  for (const std::string& kind : own_kind_names(all.data)) {
    const std::string section = kind_section(kind);
    kinds[kind] = scripts_of(all, all.data.section(section), Place::in_section(section), section, kind);
  }
  std::vector<Square> squares;
  squares.reserve(all.track.size());
  for (int row = 0; row < all.track.size(); ++row)
    squares.push_back(square_of(all, row, kinds[all.data.board[row].text("kind")]));
  all.book.course = Course(all.track, std::move(squares));
  if (all.survey.maps_routes) all.book.course.map_routes();
}

void compile_cards(Compilation& all) {
  for (int deck = 0; deck < std::ssize(all.book.decks); ++deck) {
    const std::string& name = all.own_deck(deck).name;
    const std::vector<Record>& rows = all.data.deck(name);
    for (int row = 0; row < std::ssize(rows); ++row) {
      const Record& record = rows[row];
      const int effect = all.in_turn({record.has("kind") ? all.kind_effect(record.text("kind")) : kNoRoutine,
                                      all.effect(record, Place::card(name, row, "effect"),
                                                 fmt::format("decks.{}.{}.effect", name, record.id()), "")});
      all.card_effects[name].push_back(effect);
      const int source = effect == kNoRoutine ? 0 : all.source_named(fmt::format("{}: {}", name, record.label()));
      for (OwnCard& card :
           std::span(all.book.cards).subspan(all.book.decks[deck].first_card, all.book.decks[deck].cards)) {
        if (card.row == row) card = {deck, row, card.cells, effect, source};
      }
    }
  }
}

void add_cells(Compilation& all, const Record& row, const Place& place) {
  const std::size_t first = all.book.cells.size();
  for (const std::string& column : all.book.columns) {
    const bool is_word = row.has(column) && all.survey.word_columns.contains(column);
    const std::int64_t number = row.number(column);
    all.book.cells.push_back(static_cast<double>(
        is_word ? all.word_numbered(row.text(column).empty() ? std::to_string(number) : row.text(column)) : number));
  }
  const std::string& target = row.text("target");
  const int space = row.has("target") ? find_row(all.data.board, target) : -1;
  all.book.cells[first + kTargetColumn] = space;
  all.book.cells[first + kRowColumn] = place.part == Place::Part::board ? place.row : all.track.nowhere();
  if (row.has("target") && space < 0) {
    all.faults.push_back({place, fmt::format("no space has the id '{}'", target),
                          all.faults.size() < 50 ? suggest(target, all.book.space_ids) : "Name a space of the board."});
  }
}

void lay_out_cells(Compilation& all) {
  all.book.row_width = static_cast<int>(all.book.columns.size());
  int row = 0;
  for (const Record& space : all.data.board) add_cells(all, space, Place::space(row++, "target"));
  add_cells(all, {}, {});
  for (int deck = 0; deck < std::ssize(all.book.decks); ++deck) {
    const std::string& name = all.own_deck(deck).name;
    row = 0;
    for (const Record& card : all.data.deck(name)) add_cells(all, card, Place::card(name, row++, "target"));
  }
}

void lay_out_changing(Rulebook& book) {
  for (int column = 0; column < book.row_width; ++column) {
    for (const Area area : {Area::space, Area::card}) {
      const int first = book.first_changing(area, column);
      for (int row = 0; first >= 0 && row <= (area == Area::card ? book.no_card() : book.course.nowhere()); ++row)
        book.changing_at_start[first + row] =
            static_cast<std::int32_t>((area == Area::card ? book.card_cells(row) : book.row_cells(row))[column]);
    }
  }
}

void lay_out_lists(Rulebook& book) {
  book.first_head_of_offers = book.no_card() + 1;
  for (OwnDeck& deck : book.decks)
    deck.first_head = std::exchange(book.first_head_of_offers, book.first_head_of_offers + kMaxPlayers);
}

void find_tariffs(Rulebook& book) {
  int row = 0;
  for (Square& square : book.course.squares()) {
    square.for_landing = tariff_of(book, square.on_landing, book.row_cells(row), nullptr);
    square.for_passing = tariff_of(book, square.on_passing, book.row_cells(row++), nullptr);
  }
  book.for_pay_day = tariff_of(book, book.on[kOnPayDay], nullptr, nullptr);
  for (OwnCard& card : book.cards) card.tariff = tariff_of(book, card.effect, nullptr, book.row_cells(card.cells));
}

// A rule for a decision that no effect makes is kept, so that a variant may take that effect away.
void compile_default_rules(Compilation& all) {
  std::vector<DecisionSpec>& decisions = all.book.spec.decisions;
  const Record& decide = all.data.section(kDecide);
  for (const auto& [name, value] : decide.values) {
    const Place place = Place::in_section(std::string(kDecide), name);
    const int index = index_by_name(decisions, name);
    if (index < 0) {
      const std::string nearest = suggest(name, names_of(decisions));
      all.faults.push_back(
          {place, fmt::format("there is no decision '{}'", name), nearest, !nearest.starts_with("Did you mean")});
    } else if (index < all.book.game_decisions && !all.game.needs_own_rules) {
      all.faults.push_back({place, fmt::format("every {} strategy has a rule for '{}' already", all.game.name, name),
                            "Remove it, and give it in a strategy file or an override."});
    } else {
      strategy_expression(all, place, decisions[index].default_rule = decide.text(name), index);
    }
  }
}

Rulebook begin_rulebook(const EditionData& data, const Track& track, Terms terms) {
  return {.spec = with_own_parts(terms.spec, data, {}),
          .facts = std::move(terms.facts),
          .deeds = std::move(terms.deeds),
          .settable = std::move(terms.settable),
          .game_decks = static_cast<int>(terms.spec.decks.size()),
          .game_decisions = static_cast<int>(terms.spec.decisions.size()),
          .route_decision = index_by_name(terms.spec.decisions, terms.spec.route_decision),
          .fork_decision = index_by_name(terms.spec.decisions, terms.spec.fork_decision),
          .decisions_before_spin = terms.decisions_before_spin,
          .acts_on_spins = terms.acts_on_spins,
          .pays_salary = terms.pays_salary,
          .first_draw = terms.spec.decks.empty() ? kSecondSpinWord - kWordsPerBlock : 0,
          .spinner = track.spinner(),
          .bumping = track.bumping(),
          .starts = {track.start(false), track.start(true)},
          .max_turns = data.rules.small("max_turns", std::max({kFewestTurns, kTurnsForEachSpace * track.size(),
                                                               kMaxPlayers * data.rules.small("rounds")})),
          .rounds = data.rules.small("rounds"),
          .space_ids = ids_of(data.board),
          .constants = {0},
          .columns = {"target", "#row", "#owner", "#owned"}};
}

Rulebook compile(const EditionData& data, const Track& track, Terms terms, Faults& faults) {
  Compilation all{data, track, faults, terms.spec};
  Rulebook& book = all.book = begin_rulebook(data, track, std::move(terms));
  survey(all);
  if (!declare_names(all)) return std::move(book);
  const std::ptrdiff_t faults_of_names = std::ssize(faults);

  for (int occasion = 0; occasion < kOccasions; ++occasion) {
    const std::string& key = occasion_fields()[occasion].name;
    const std::string path = "on." + key;
    book.on[occasion] = all.effect(data.section(kOn), Place::in_section(std::string(kOn), key), path, path);
  }
  book.move = all.expression(data.rules, Place::rule("move"), "rules.move");
  compile_board(all);
  compile_cards(all);
  lay_out_cells(all);
  if (has_errors({faults.begin() + faults_of_names, faults.end()})) return std::move(book);

  for (const DeckUse& deck : all.deck_uses) {
    if (deck.searched && (deck.obeyed || deck.discarded)) book.spec.corrections |= kDiscardsCorrected;
  }
  lay_out_changing(book);
  lay_out_lists(book);
  find_tariffs(book);
  add_decisions(all);
  compile_default_rules(all);
  compile_standings(all);
  if (!has_errors(faults)) review(all);
  return std::move(book);
}

thread_local std::deque<std::pair<EditionData, std::shared_ptr<const Rulebook>>> latest_books;

}  // namespace

std::shared_ptr<const Rulebook> compile_rules(const EditionData& data, const Track& track, Terms terms,
                                              Faults& faults) {
  constexpr std::size_t kBooksKept = 4;
  auto book = std::make_shared<const Rulebook>(compile(data, track, std::move(terms), faults));
  if (!has_errors(faults)) latest_books.emplace_front(data, book);
  if (latest_books.size() > kBooksKept) latest_books.pop_back();
  return book;
}

std::shared_ptr<const Rulebook> compiled_lately(const GameSpec& game, const EditionData& data) {
  for (const auto& [edition, book] : latest_books) {
    if (book->spec.name == game.name && edition == data) return book;
  }
  return nullptr;
}

}  // namespace lifesim::own
