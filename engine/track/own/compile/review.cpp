// Holds what the effects read against what the edition has: a column that nothing reads is a misspelling, and a part
// that can never run earns a warning. What is read then becomes the keys of the edition's spec.
#include <fmt/format.h>

#include <algorithm>

#include "engine/track/own/compile/compilation.h"

namespace lifesim::own {
namespace {

std::vector<std::string> names_in(const ColumnUses& uses) {
  std::vector<std::string> names;
  names.reserve(uses.size());
  for (const auto& entry : uses) names.push_back(entry.first);
  return names;
}

class Reviewer {
 public:
  explicit Reviewer(Compilation& compilation) : all_(compilation), data_(compilation.data), book_(compilation.book) {}

  void review() {
    review_occasions();
    for (int deck = 0; deck < std::ssize(book_.decks); ++deck) review_deck(deck);
    for (const auto& [name, use] : read_anywhere_) require_column(board_columns_, name, use, "space");
    for (int row = 0; row < std::ssize(data_.board); ++row) review_space(row);
    warn_of_unused_parts();
    require_an_end();
  }

 private:
  void add_field(std::vector<FieldSpec>& fields, const std::string& name, bool money) const {
    if (name == "target" || is_label(name)) return;
    if (index_by_name(fields, name) < 0) fields.push_back(column_field(name));
    FieldSpec& field = fields[index_by_name(fields, name)];
    field.money |= money;
    field.takes_words = all_.survey.word_columns.contains(name);
    field.changes = all_.survey.changing.contains({Area::card, name});
  }

  Needs needs_of(std::initializer_list<int> routines) const {
    Needs needs;
    for (const int routine : routines) {
      if (routine != kNoRoutine) needs.add(all_.needs[routine]);
    }
    return needs;
  }

  void require_an_end() {
    const bool has_retire = book_.course.end() != book_.course.nowhere();
    if (all_.track.always_ends() || book_.rounds > 0 || all_.survey.ends || (has_retire && all_.survey.jumps)) return;
    all_.faults.push_back(
        {Place::space(), "pawns can go round a loop for ever, and nothing ends the game",
         "Give rules.rounds, write 'win' or 'end game' in an effect, or let the loop lead to 'retire'."});
  }

  void warn(Place place, std::string problem, std::string fix) {
    all_.faults.push_back({std::move(place), std::move(problem), std::move(fix), true});
  }

  // Each mention is reported once, however many rows run it.
  void report_once(const Mention& mention, const std::string& message, bool warning = false) {
    if (reported_.emplace(mention.text.data(), mention.at).second) all_.report(mention, message, warning);
  }

  bool require_column(const Names& present, const std::string& name, const ColumnUse& use, std::string_view row) {
    if (present.contains(name) || is_label(name)) return true;
    const std::string nearest = suggest(name, {present.begin(), present.end()});
    report_once(use.first, fmt::format("no {} has the column '{}'. {}", row, name,
                                       nearest.starts_with("Did you mean") ? nearest : "Add it."));
    return false;
  }

  void refuse_card(const Needs& needs) {
    if (needs.card)
      report_once(*needs.card,
                  "no card is in play when this runs. Write 'space' or 'this' for the space's own numbers.");
  }

  void review_occasions() {
    for (const int routine : {book_.on[kOnStart], book_.on[kOnTurn], book_.on[kOnSpin], book_.on[kOnPayDay],
                              book_.on[kOnRetire], book_.on[kOnEnd], book_.move}) {
      const Needs needs = needs_of({routine});
      refuse_card(needs);
      add_uses(read_anywhere_, needs.of_space);
      add_uses(read_anywhere_, needs.of_self);
      if (needs.moves && (routine == book_.on[kOnStart] || routine == book_.on[kOnEnd])) {
        report_once(*needs.moves, "this can never happen, since no pawn moves before the game or after it. Remove it.",
                    true);
      }
    }
  }

  bool may_be_blank(const Place& row, const std::string& column) const {
    return all_.survey.word_columns.contains(column) ||
           all_.survey.changing.contains({row.deck.empty() ? Area::space : Area::card, column});
  }

  // `own` is what the row's effects read of it, and `others` what may be read of it from elsewhere.
  void match_columns(const Record& row, Place place, const ColumnUses& own, const ColumnUses& others,
                     const Names& present) {
    for (const auto& [name, use] : own) {
      place.key = name;
      const bool is_read_elsewhere =
          others.contains(name) && !(place.deck.empty() && all_.read_of_any_space.contains(name));
      if (row.has(name) || is_read_elsewhere || (present.contains(name) && may_be_blank(place, name)) ||
          !require_column(present, name, use, place.deck.empty() ? "space" : place.deck + " card"))
        continue;
      all_.faults.push_back({place, fmt::format("'{}' is missing, though an effect reads it", name),
                             name == "target" ? "Give the id of a space." : "Write 0 if that is meant.",
                             name != "target"});
    }
    for (const auto& entry : row.values) {
      const std::string& name = place.key = entry.first;
      if (!all_.is_column(row, name) || own.contains(name) || others.contains(name)) continue;
      const std::string nearest = suggest(name, names_in(own));
      all_.faults.push_back(
          {place, fmt::format("no effect reads '{}' here", name),
           nearest.starts_with("Did you mean")
               ? nearest
               : fmt::format("Remove it, or read it as {}.{}.", place.deck.empty() ? "space" : "card", name)});
    }
  }

  void review_deck(int index) {
    DeckSpec& deck = book_.spec.decks[book_.game_decks + index];
    const DeckUse& use = all_.deck_uses[index];
    const std::vector<Record>& rows = data_.deck(deck.name);
    const Names present = all_.columns_of(index);
    ColumnUses read = use.columns;
    for (int row = 0; row < std::ssize(rows); ++row) {
      Needs needs = needs_of({all_.card_effects[deck.name][row]});
      add_uses(read_anywhere_, needs.of_space);
      add_uses(needs.of_card, needs.of_self);
      match_columns(rows[row], Place::card(deck.name, row), needs.of_card, use.columns, present);
      add_uses(read, needs.of_card);
      all_.kinds_done.insert(rows[row].text("kind"));
    }
    for (const std::string& column : present) add_field(deck.fields, column, read[column].money);
    const auto has_effect = [](int routine) { return routine != kNoRoutine; };
    if (!use.drawn) {
      warn(Place::card(deck.name), "no effect draws from this deck",
           fmt::format("Write 'draw {}' on a space, or remove the deck.", deck.name));
    } else if (book_.decks[index].cards == 0) {
      warn(Place::card(deck.name), "the deck is empty, so drawing from it does nothing", "Add a card.");
    } else if (!use.obeyed && std::ranges::any_of(all_.card_effects[deck.name], has_effect)) {
      warn(Place::card(deck.name), "the effects of these cards can never run",
           "Use 'draw' on the deck, or 'play' on a card of it.");
    }
  }

  void review_space(int row) {
    const Record& space = data_.board[row];
    const Square& square = book_.course[row];
    Needs needs = needs_of({square.on_landing, square.on_passing, square.on_leaving, square.only_if, square.open_if});
    refuse_card(needs);
    add_uses(needs.of_space, needs.of_self);
    ColumnUses others = read_anywhere_;
    for (const std::string& name : all_.read_of_any_space) others.try_emplace(name);
    const int of_game = index_by_name(all_.game.kinds, space.text("kind"));
    for (const FieldSpec& field : of_game < 0 ? std::vector<FieldSpec>{} : all_.game.kinds[of_game].fields)
      others.try_emplace(field.name);
    match_columns(space, Place::space(row), needs.of_space, others, board_columns_);

    KindSpec& kind = book_.spec.kinds[index_by_name(book_.spec.kinds, space.text("kind"))];
    for (const auto& [name, use] : needs.of_space) {
      if (index_by_name(kind.fields, name) >= 0) add_field(kind.fields, name, use.money);
    }
    for (const auto& entry : space.values) {
      if (all_.is_column(space, entry.first)) add_field(book_.spec.space_fields, entry.first, false);
    }
    all_.kinds_done.insert(kind.name);
    review_keys(row);
  }

  void review_keys(int row) {
    const Record& space = data_.board[row];
    const Square& square = book_.course[row];
    if (square.kind == kRetire && square.only_if != kNoRoutine) {
      all_.faults.push_back({Place::space(row, "only_if"), "every route ends at 'retire', so it cannot be plain",
                             "Put the condition in its effect."});
    }
    if (square.stop && square.only_if == kNoRoutine && space.has("pass_effect")) {
      warn(Place::space(row, "pass_effect"), "this can never run, since no move goes past a stop",
           "Make it the 'effect'.");
    }
    if (square.kind == kRetire && space.has("leave_effect")) {
      warn(Place::space(row, "leave_effect"), "this can never run, since no pawn leaves 'retire'", "Remove it.");
    }
    if (square.kind >= kTrackKinds && space.text("when") == "pass") {
      all_.faults.push_back({Place::space(row, "when"),
                             fmt::format("the game's kind '{}' acts only where a move ends", space.text("kind")),
                             "Write what should happen in passing as a 'pass_effect'."});
    }
    if (!space.has("open_if")) return;
    for (int fork = 0; fork < all_.track.size(); ++fork) {
      if (book_.course[fork].fork && std::ranges::count(all_.track.next(fork), row) > 0) return;
    }
    warn(Place::space(row, "open_if"), "this can never be asked, since no fork leads here",
         "Put it on the first space of a branch.");
  }

  void warn_of_unused_parts() {
    for (const std::string& kind : own_kind_names(data_)) {
      if (all_.kinds_done.contains(kind)) continue;
      warn(Place::in_section(kind_section(kind)), "this can never run, since no space or card is of this kind",
           "Use it, or remove it.");
    }
    if (book_.on[kOnPayDay] != kNoRoutine && !all_.kinds_done.contains("pay_day")) {
      warn(Place::in_section(std::string(kOn), "pay_day"), "this can never run, since the board has no 'pay_day' space",
           "Add one.");
    }
    for (const std::string_view section : {kValues, kCounters, kShared}) {
      for (const auto& entry : data_.section(section).values) {
        if (all_.names_read.contains(entry.first)) continue;
        warn(Place::in_section(std::string(section), entry.first), "nothing reads it, so it changes no game",
             "Use it in an effect, or remove it.");
      }
    }
  }

  Compilation& all_;
  const EditionData& data_;
  Rulebook& book_;
  const Names& board_columns_ = all_.survey.board_columns;
  ColumnUses read_anywhere_;  // of whichever space a player stands on
  std::set<std::pair<const char*, std::size_t>> reported_;
};

}  // namespace

void review(Compilation& compilation) { Reviewer(compilation).review(); }

}  // namespace lifesim::own
