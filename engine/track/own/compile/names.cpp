// The counters, values and decks of an edition, checked and made into facts.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <set>
#include "engine/track/own/compile/compilation.h"
#include "engine/track/view.h"

namespace lifesim::own {
namespace {

class Declarer {
 public:
  explicit Declarer(Compilation& compilation)
      : all_(compilation), data_(compilation.data), book_(compilation.book), always_(book_.facts, kEveryDecision) {}

  bool declare() {
    add_game_facts();
    for (const Fact& fact : book_.facts) {
      if (fact.decisions != kEveryDecision) continue;
      taken_.emplace(fact.name.substr(0, fact.name.find('.')),
                     fmt::format("the fact '{}' ({})", fact.name, fact.meaning));
    }
    check_kinds();
    if (!within_limits()) return false;
    add_numbers();
    for (int deck = 0; deck < std::ssize(book_.spec.decks) - book_.game_decks; ++deck) add_deck(deck);
    book_.cards.push_back({.cells = all_.track.nowhere()});
    if (!place_changing_columns()) return false;
    if (all_.survey.claims) add_spaces();
    add_round();
    keep_secrets();
    if (book_.counter_names.size() >= kCounterSlots) {
      all_.faults.push_back(
          {{}, fmt::format("the counters and totals are past the limit of {}", kCounterSlots - 1), "Use fewer."});
      return false;
    }
    if (data_.rules.has("score")) book_.score_counter = all_.add_counter();
    for (int index = 0; index < std::ssize(book_.facts); ++index) {
      if (book_.facts[index].decisions == kEveryDecision) all_.fact_named.emplace(book_.facts[index].name, index);
    }
    return true;
  }

 private:
  void add_game_facts() {
    const std::vector<std::int32_t>& distances = all_.track.distances();
    always_.table("retired", "1 once retired", kReadRetired, {0, 1});
    if (book_.route_decision >= 0) always_.table("college", "1 for a player who took that route", kReadCollege, {0, 1});
    always_.table("spaces_to_go", "steps to retirement by the shortest route", kReadSpace,
                  {distances.begin(), distances.end()});
    always_.reading("number", "the player's last spin to move", kReadCounter + all_.add_counter());
    for (const FieldSpec& rule : all_.game.rules) {
      if (rule.type != FieldSpec::Type::number || !data_.rules.has(rule.name)) continue;
      always_.constant("rules." + rule.name, "the edition's rule", static_cast<double>(data_.rules.number(rule.name)));
    }
    for (int deck = 0; deck < book_.game_decks; ++deck) {
      if (all_.game.decks[deck].held) add_held_deck(deck);
    }
  }

  void add_held_deck(int index) {
    const DeckSpec& deck = all_.game.decks[index];
    const auto add = [&](const std::string& key, std::string_view meaning, const auto& of_card) {
      std::vector<double> values{0};
      for (const Record& card : data_.deck(deck.name)) values.push_back(static_cast<double>(of_card(card)));
      always_.table(deck.name + "." + key, meaning, kReadHeldRow + index, std::move(values));
    };
    add("held", "1 with such a card", [](const Record& /*card*/) { return 1; });
    for (const FieldSpec& field : deck.fields) {
      add(field.name, "of the card held, or 0",
          [&](const Record& card) { return card.number(field.name) + card.flag(field.name); });
    }
  }

  void check_kinds() {
    for (const std::string& kind : own_kind_names(data_)) {
      const Place place = Place::in_section(kind_section(kind));
      if (!is_plain_name(kind)) {
        all_.faults.push_back(
            {place, "an effect could not use this name", "Use letters, digits and _, starting with a letter."});
      } else if (index_by_name(all_.game.kinds, kind) >= kTrackKinds && kind != "start") {
        all_.faults.push_back({place, fmt::format("{} has a kind '{}' already", all_.game.name, kind),
                               "Call yours something else. To add to the game's, give its spaces an 'effect'."});
      }
    }
  }

  bool within_limits() {
    const auto check = [&](std::size_t count, int limit, Place place, std::string_view things) {
      if (count <= static_cast<std::size_t>(limit)) return true;
      all_.faults.push_back(
          {std::move(place), fmt::format("{} {} are past the limit of {}", count, things, limit), "Use fewer."});
      return false;
    };
    const std::size_t decks = book_.spec.decks.size() - book_.game_decks;
    std::size_t cards = 0;
    std::size_t card_columns = 0;
    for (int deck = 0; deck < static_cast<int>(decks); ++deck) {
      cards += data_.cards(all_.own_deck(deck).name).size();
      card_columns += all_.columns_of(deck).size();
      for (const std::string& column : all_.columns_of(deck)) all_.column_named(column);
    }
    for (const Record& space : data_.board) {
      for (const auto& entry : space.values) {
        if (all_.is_column(space, entry.first)) all_.column_named(entry.first);
      }
    }
    for (const std::string& column : all_.survey.word_columns) {
      if (const int index = all_.column_named(column); index < kColumnSlots) book_.holds_words.set(index);
    }
    if (all_.survey.maps_routes && !check(data_.board.size(), Course::kMostSpacesToMap, Place::space(),
                                          "spaces, on a board with 'move to' or 'next',"))
      return false;
    const auto section = [&](std::string_view name, int limit) {
      return check(data_.section(name).values.size(), limit, Place::in_section(std::string(name)), "names");
    };
    return section(kCounters, kMaxCounters) && section(kShared, kMaxCounters) && section(kValues, kMaxValues) &&
           check(decks, kMaxDecks, {}, "own decks") && check(cards, kMaxCards, {}, "cards in own decks") &&
           check(book_.columns.size() - kFixedColumns, kMaxColumns, {}, "own columns") &&
           check(card_columns, kMaxColumns, {}, "columns of own decks");
  }

  void claim(const std::string& name, Place place, const std::string& holder) {
    if (!is_plain_name(name)) {
      all_.faults.push_back({std::move(place), "an effect could not use this name",
                             "Use letters, digits and _, starting with a letter."});
    } else if (is_word_of_effects(name) || name == "board" || !taken_.emplace(name, holder).second) {
      const std::string by = is_word_of_effects(name) || name == "board" ? "the language of effects" : taken_[name];
      all_.faults.push_back(
          {std::move(place), fmt::format("the name '{}' is taken by {}", name, by), "Call it something else."});
    }
  }

  void add_numbers() {
    for (const std::string_view section : {kValues, kCounters, kShared}) {
      const Record& record = data_.section(section);
      for (const auto& [name, value] : record.values) {
        claim(name, Place::in_section(std::string(section), name), fmt::format("{}.{}", section, name));
        if (section == kValues) {
          for (const std::string& spelt : {name, "values." + name})
            always_.constant(spelt, "a value of the edition", record.real(name));
          book_.facts.back().listed = false;
        } else if (section == kCounters) {
          always_.reading(name, "the player's counter", kReadCounter + all_.add_counter(name, record.number(name)));
        } else {
          always_.reading(name, "a counter that all share", kReadShared + static_cast<int>(book_.shared_names.size()));
          book_.shared_names.push_back(name);
          book_.shared_at_start.push_back(record.real(name));
        }
      }
    }
  }

  void add_deck(int index) {
    const std::string& name = all_.own_deck(index).name;
    claim(name, Place::card(name), "a deck");
    OwnDeck deck{{static_cast<int>(book_.decks.size()), static_cast<int>(book_.cards.size()), 0, all_.add_counter()}};
    for (const int row : data_.cards(name)) {
      deck.first_copies.resize(row + 1, static_cast<int>(book_.cards.size()));
      book_.cards.push_back({.deck = index, .row = row, .cells = rows_ + row});
    }
    deck.first_copies.resize(data_.deck(name).size() + 1, static_cast<int>(book_.cards.size()));
    deck.cards = static_cast<int>(book_.cards.size()) - deck.first_card;
    rows_ += static_cast<int>(data_.deck(name).size());

    always_.reading(name + ".held", "cards of this deck held", kReadCounter + deck.held_counter);
    always_.reading(name + ".left", "cards of this deck that can be drawn", kReadLeft + index);
    for (const std::string& column : all_.columns_of(index)) {
      if (column == "held" || column == "left") {
        all_.faults.push_back(
            {Place::card(name),
             fmt::format("the name '{1}' is taken by the fact '{0}.{1}', which counts cards", name, column),
             "Call the column something else."});
      } else if (column != "target" && !all_.survey.word_columns.contains(column)) {
        deck.totals.push_back({all_.column_named(column), all_.add_counter()});
        always_.reading(fmt::format("{}.{}", name, column), "added up over this deck's cards held",
                        kReadCounter + deck.totals.back().counter);
        add_to_grand_total(deck, column);
      }
    }
    book_.decks.push_back(std::move(deck));
    all_.deck_uses.emplace_back();
  }

  bool place_changing_columns() {
    std::size_t count = 0;
    const auto place = [&](Area area, int column) {
      book_.past_changing[area == Area::card][column] = static_cast<std::int16_t>(count + 1);
      count += area == Area::card ? book_.cards.size() : data_.board.size() + 1;
    };
    for (const auto& [area, name] : all_.survey.changing) {
      const auto column = std::ranges::find(book_.columns, name) - book_.columns.begin();
      if (column >= kFixedColumns && column < std::ssize(book_.columns) && count <= kMaxChanging)
        place(area, static_cast<int>(column));
    }
    for (int column = kOwnerColumn; all_.survey.claims && column <= kOwnedColumn; ++column) place(Area::space, column);
    book_.changing_at_start.resize(count);
    if (count <= kMaxChanging) return true;
    all_.faults.push_back(
        {{},
         fmt::format("the numbers of spaces and cards that change are past the limit of {}", kMaxChanging),
         "Change fewer columns. Each takes one for every space or card, and owning takes two for every space."});
    return false;
  }

  void add_spaces() {
    const auto add = [&](const std::string& name, std::string_view meaning) {
      const int counter = all_.add_counter();
      if (all_.own_deck_named("spaces") < 0) always_.reading("spaces." + name, meaning, kReadCounter + counter);
      return counter;
    };
    book_.spaces.held_counter = add("held", "spaces owned");
    for (const std::string& column : all_.survey.board_columns) {
      if (column != "target" && column != "held" && !all_.survey.word_columns.contains(column))
        book_.spaces.totals.push_back({all_.column_named(column), add(column, "added up over the spaces owned")});
    }
  }

  // It gives way to anything else of that name. An edition that has no use for it keeps the players that it learns.
  void add_round() {
    const auto has_such_card = [](const auto& deck) { return find_row(deck.second, "round") >= 0; };
    const bool is_wanted = book_.rounds > 0 || all_.track.goes_round() ||
                           (mentions(data_, "round") && !all_.survey.variables.contains("round"));
    book_.counts_rounds = is_wanted && !taken_.contains("round") && !all_.survey.options.contains("round") &&
                          std::ranges::none_of(data_.decks, has_such_card);
    if (book_.counts_rounds) always_.reading("round", "the round being played, from 1", kReadRound);
  }

  void keep_secrets() {
    std::set<int> readings;
    Names names;  // by which a score or assets could come to them
    for (const std::string& name : data_.rules.texts("secret")) {
      const int deck = all_.own_deck_named(name);
      if (deck < 0) {
        const std::vector<std::string> decks = names_of(std::span(book_.spec.decks).subspan(book_.game_decks));
        all_.faults.push_back({Place::rule("secret"), fmt::format("there is no own deck '{}'", name),
                               decks.empty() ? "Add it under 'decks'." : suggest(name, decks)});
        continue;
      }
      book_.has_secrets = book_.decks[deck].is_secret = book_.decks[deck].lists_hands = true;
      for (const OwnDeck::Total& total : book_.decks[deck].totals) readings.insert(kReadCounter + total.counter);
      names.insert(name);
    }
    for (Fact& fact : book_.facts) {
      if (!readings.contains(fact.reading)) continue;
      fact.secrecy = Secrecy::own;
      names.insert(fact.name);
    }
    const std::vector<std::string> read =
        outline_of(data_.rules.text("score") + "\n" + data_.rules.text("assets")).names;
    bool counts_own = false;
    bool counts_others =
        false;  // as a bonus for the most does, so that one's own worth would give a rival's cards away
    for (std::size_t index = 0; index < read.size(); ++index) {
      const std::string& name = read[index];
      const bool is_own = names.contains(name);
      counts_own |= is_own;
      counts_others |=
          is_own ? index > 0 && read[index - 1].ends_with(".holds") : names.contains(name.substr(name.find('.') + 1));
    }
    for (Fact& fact : book_.facts) {
      if ((counts_own || counts_others) && fact.reading >= kReadWorth && fact.reading <= kReadBestRivalOutlook)
        fact.secrecy = fact.reading < kReadRank && !counts_others ? Secrecy::own : Secrecy::hidden;
    }
  }

  void add_to_grand_total(OwnDeck& deck, const std::string& column) {
    if (!grand_totals_.contains(column)) {
      grand_totals_[column] = all_.add_counter();
      always_.reading("held." + column, "added up over all own cards held", kReadCounter + grand_totals_[column]);
    }
    deck.totals.push_back({all_.column_named(column), grand_totals_[column]});
  }

  Compilation& all_;
  const EditionData& data_;
  Rulebook& book_;
  FactList always_;
  std::map<std::string, std::string> taken_{{"held", "the totals of held cards, as in held.price"}};  // and by what
  std::map<std::string, int> grand_totals_;
  int rows_ = all_.track.size() + 1;  // of cells, so far
};

// 1 when the option is that card. The reading is the card's index from 1.
void add_card_facts(const Compilation& all, int deck, Fact fact, std::vector<Fact>& facts) {
  const std::vector<Record>& rows = all.data.deck(all.own_deck(deck).name);
  for (int row = 0; row < std::ssize(rows); ++row) {
    fact.name = rows[row].id();
    std::ranges::replace(fact.name, '-', '_');
    if (!is_plain_name(fact.name)) continue;
    fact.values = {0};
    for (const OwnCard& card : all.book.cards) fact.values.push_back(card.deck == deck && card.row == row);
    fact.of_option = !all.fact_named.contains(fact.name);
    facts.push_back(fact);
  }
}

void add_player_facts(const Rulebook& book, const Fact& player, int slot, std::vector<Fact>& facts) {
  for (const Fact& fact : book.facts) {
    const bool is_of_table = fact.reading == kNoReading || fact.reading == kReadPlayers || fact.reading == kReadRound ||
                             (fact.reading >= kReadLeft && fact.reading < kReadCounter);
    if (fact.decisions != kEveryDecision || is_of_table || fact.name.starts_with("best_rival.")) continue;
    facts.push_back({.name = player.name + "." + fact.name,
                     .meaning = "of " + player.meaning + ", like any other fact of a player",
                     .decisions = player.decisions,
                     .reading = fact.reading + (slot + 1) * kReadingsOfPlayer,
                     .values = fact.values,
                     .of_option = player.of_option,
                     .listed = fact.name == "cash",
                     .secrecy = fact.secrecy == Secrecy::none ? player.secrecy : Secrecy::hidden});
  }
}

// A question's own facts hide any others of the same name, but for its cards' ids. What is `hidden` is kept so that a
// rule can be told that it has two meanings.
std::vector<Fact> question_facts(const Compilation& all, const DecisionDraft& decision, int index,
                                 std::vector<Fact>& hidden) {
  std::vector<Fact> facts;
  std::vector<Fact> of_cards;
  for (int slot = 0; slot < std::ssize(decision.facts); ++slot) {
    const DecisionDraft::FactName& name = decision.facts[slot];
    Fact fact{.name = name.name,
              .meaning = name.meaning,
              .decisions = decisions(index),
              .reading = kReadOfQuestion + slot,
              .of_option = name.of_option,
              .secrecy = name.is_secret ? Secrecy::hidden : Secrecy::none,
              .may_be_negative = name.may_be_negative};
    if (name.player) {
      add_player_facts(all.book, fact, slot, facts);
    } else if (name.name == kCardOfOption) {
      fact.meaning = "1 for this card, like any other card's id";
      fact.names_option = true;
      for (const int deck : decision.decks_offered) add_card_facts(all, deck, fact, of_cards);
    } else {
      fact.names_option = decision.option_names.contains(name.name);
      facts.push_back(fact);
      if (!fact.names_option || !decision.variable_names.contains(name.name)) continue;
      fact.meaning = "a variable of the effect";
      fact.listed = false;
      hidden.push_back(std::move(fact));
    }
  }
  for (bool is_first = true; Fact & fact : of_cards) {
    fact.listed = fact.of_option && std::exchange(is_first, false);
    (fact.of_option ? facts : hidden).push_back(std::move(fact));
  }
  return facts;
}

void add_held_cards(const Compilation& all, std::vector<Fact>& facts) {
  const Rulebook& book = all.book;
  for (int deck = 0; deck < std::ssize(book.spec.decks); ++deck) {
    const DeckSpec& spec = book.spec.decks[deck];
    if (!spec.can_be_dealt()) continue;
    const std::vector<Record>& rows = all.data.deck(spec.name);
    for (int row = 0; row < std::ssize(rows); ++row) {
      if (rows[row].id().find_first_of("\"\n") != std::string::npos) continue;  // no rule could spell it
      Fact fact{.name = holds_fact({.name = "holds", .deck = {spec.name}, .card = {rows[row].id()}}),
                .meaning = "copies of this card held, like any other of its deck",
                .listed = row == 0};
      const auto is_it = [&](const OwnCard& card) { return card.deck == deck - book.game_decks && card.row == row; };
      if (deck < book.game_decks) {
        fact.reading = kReadHeldRow + deck;
        fact.values.resize(rows.size() + 1);
        fact.values[row + 1] = 1;
      } else if (const auto first = std::ranges::find_if(book.cards, is_it); first != book.cards.end()) {
        fact.reading = kReadHolds + static_cast<int>(first - book.cards.begin());
      } else {
        fact.values = {0};
      }
      facts.push_back(std::move(fact));
    }
  }
}

// Classic has its own.
void add_landings(const Compilation& all, std::vector<Fact>& facts) {
  if (!all.book.spec.needs_own_rules) return;
  const std::vector<Record>& board = all.data.board;
  FactList fork(facts, decisions(all.book.fork_decision));
  const auto add = [&](const std::string& name, std::string_view meaning, const std::function<double(int)>& of_row) {
    std::vector<double> values(board.size() + 1);
    for (int row = 0; row < std::ssize(board); ++row) values[row] = of_row(row);
    fork.table("landing." + name, meaning, kReadLanding, std::move(values));
  };
  add("row", "the row where this move would end, bumps aside", [](int row) { return row + 1; });
  add("money", "collected or paid there, if its effect is no more than that",
      [&](int row) { return all.book.course[row].for_landing.base; });
  std::set<std::string> seen{"row", "money"};
  for (const Record& space : board) {
    const std::string& kind = space.text("kind");
    if (is_plain_name(kind) && seen.insert(kind).second)
      add(kind, "1 if it would end on a space of this kind", [&](int row) { return board[row].text("kind") == kind; });
  }
}

}  // namespace

bool declare_names(Compilation& compilation) { return Declarer(compilation).declare(); }

// In the order of their names, so that moving a space never renumbers them.
void add_decisions(Compilation& compilation) {
  Rulebook& book = compilation.book;
  std::vector<Fact> facts;
  std::vector<Fact> hidden;
  for (const auto& [name, decision] : compilation.decisions) {
    const auto index = static_cast<int>(book.spec.decisions.size());
    book.spec.decisions.push_back(decision.spec);
    book.option_groups.push_back(decision.groups);
    for (const int choice : decision.choices) {
      book.choices[choice].decision = index;
      book.choices[choice].facts.resize(decision.facts.size());
    }
    for (Fact& fact : question_facts(compilation, decision, index, hidden)) facts.push_back(std::move(fact));
  }
  facts.insert(facts.end(), book.facts.begin(), book.facts.end());
  add_held_cards(compilation, facts);
  add_landings(compilation, facts);
  facts.insert(facts.end(), hidden.begin(), hidden.end());
  for (std::size_t word = 0; book.holds_words.any() && word < book.words.size(); ++word)
    facts.push_back({.name = '"' + book.words[word] + '"', .values = {static_cast<double>(word)}, .listed = false});
  for (Fact& fact : facts) fact.listed &= fact.secrecy != Secrecy::hidden;
  book.facts_of_strategies = std::move(facts);
}

}  // namespace lifesim::own
