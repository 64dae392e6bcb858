// What the compiler must know beforehand: which columns hold words, and which of them effects change.
#include <fmt/format.h>

#include "engine/track/own/compile/compilation.h"

namespace lifesim::own {
namespace {

using RowVisitor = std::function<void(const Record&, const Place&)>;

void each_own_row(const Compilation& all, const std::string& key, const RowVisitor& visit) {
  for (int row = 0; const Record& space : all.data.board) visit(space, Place::space(row++, key));
  for (const DeckSpec& deck : std::span(all.book.spec.decks).subspan(all.book.game_decks)) {
    for (int row = 0; const Record& card : all.data.deck(deck.name)) visit(card, Place::card(deck.name, row++, key));
  }
}

bool is_key_of_game(const Compilation& all, const std::string& key) {
  const auto has_it = [&](const KindSpec& kind) { return index_by_name(kind.fields, key) >= 0; };
  return key == "name" || index_by_name(space_fields(), key) >= 0 || std::ranges::any_of(all.game.kinds, has_it);
}

std::string in_lower_case(std::string word) {
  for (char& letter : word) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return word;
}

// A word that stands once and is nearly another's. Of two that stand once, the later is doubted.
void doubt_spellings(Compilation& all, const std::vector<std::pair<std::string, Place>>& texts) {
  constexpr std::size_t kMostWords = 200;
  std::map<std::string, int> counts;
  for (const auto& text : texts) ++counts[text.first];
  std::vector<std::string> sound;
  for (const auto& [word, count] : counts) {
    if (count > 1) sound.push_back(word);
  }
  for (const auto& [text, place] : texts) {
    if (counts[text] > 1 || counts.size() > kMostWords || text.find_first_of("0123456789") != std::string::npos)
      continue;
    const std::string nearest = sound.empty() ? "" : nearest_spelling(text, sound);
    if (in_lower_case(nearest) != in_lower_case(text) && suggest(text, {nearest}).starts_with("Did you mean") &&
        nearest.size() <= text.size() + 2 && !mentions(all.data, '"' + text + '"')) {
      all.faults.push_back({place, fmt::format("only this row has '{}'", text), suggest(text, {nearest}), true});
    }
    sound.push_back(text);
  }
}

// Text among numbers is a slip, unless the rules quote one of the column's words.
void survey_words(Compilation& all, const std::string& column) {
  std::vector<std::pair<std::string, Place>> texts;
  Names numbers;
  each_own_row(all, column, [&](const Record& row, const Place& place) {
    if (!row.has(column)) return;
    row.text(column).empty() ? void(numbers.insert(std::to_string(row.number(column))))
                             : void(texts.emplace_back(row.text(column), place));
  });
  if (texts.empty()) return;
  const auto is_quoted = [&](const auto& text) { return mentions(all.data, '"' + text.first + '"'); };
  const bool holds_words = numbers.empty() || std::ranges::any_of(texts, is_quoted);
  std::map<std::string, std::string> spellings;
  for (const auto& [text, place] : texts) {
    const std::string& earlier = spellings.try_emplace(in_lower_case(text), text).first->second;
    if (!holds_words) {
      all.faults.push_back({place, fmt::format("'{}' is not a number, like the others of its column", text),
                            "Use a whole number, or words in the whole column."});
    } else if (earlier != text && !is_label(column)) {
      all.faults.push_back(
          {place, fmt::format("'{}' is spelt '{}' in another row", text, earlier), "Spell them alike."});
    }
    numbers.insert(text);
  }
  if (holds_words && !is_label(column)) doubt_spellings(all, texts);
  all.survey.word_columns.insert(column);
  for (const std::string& word : numbers) {
    if (all.word_numbered(word) < 0) all.book.words.push_back(word);
  }
}

class StatementSurvey {
 public:
  explicit StatementSurvey(Compilation& all) : all_(all), survey_(all.survey) {}

  void note(const Statement& statement) {
    const Verb verb = statement.verb;
    groups_[statement.group.variable.text] = all_.resolved({.of = statement.group.of, .deck = statement.group.deck}).of;
    survey_.variables.insert(verb == Verb::let ? statement.name.text : statement.group.variable.text);
    for (const Option& option : statement.options) survey_.options.insert(option.name.text);
    survey_.claims |= verb == Verb::claim;
    survey_.maps_routes |= verb == Verb::move_to || statement.group.of == Group::Of::spaces_ahead;
    survey_.jumps |= verb == Verb::go_to || verb == Verb::go_back_to;
    survey_.ends |= verb >= Verb::retire;
    if (verb == Verb::assign) note_change(statement.name.text);
  }

 private:
  // A variable's group comes before its uses, and none hides another.
  void note_change(const std::string& name) {
    const std::size_t dot = name.find('.');
    if (dot == std::string::npos) return;
    const std::string row = name.substr(0, dot);
    const Group::Of group = groups_[row];
    if (row == "space" || row == "this" || are_spaces(group))
      survey_.changing.emplace(Area::space, name.substr(dot + 1));
    if (row == "card" || row == "this" || group >= Group::Of::held_cards)
      survey_.changing.emplace(Area::card, name.substr(dot + 1));
  }

  const Compilation& all_;
  Survey& survey_;
  std::map<std::string, Group::Of> groups_;
};

}  // namespace

void survey(Compilation& compilation) {
  for (const std::string& column : possible_columns(compilation.data)) {
    if (column.starts_with(kCompared) && !is_key_of_game(compilation, column.substr(1)))
      survey_words(compilation, column.substr(1));
    if (is_label(column)) survey_words(compilation, column);
  }
  compilation.survey.board_columns = compilation.columns_in(compilation.data.board);
  StatementSurvey statements(compilation);
  for_each_statement(compilation.data, [&](const Statement& statement, const Record& /*holder*/,
                                           const Statement* /*choice*/) { statements.note(statement); });
}

}  // namespace lifesim::own
