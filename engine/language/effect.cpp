#include "engine/language/effect.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/language/parsed_once.h"

namespace lifesim {
namespace {

struct Phrase {
  std::string_view first;
  std::string_view second;
  Verb verb;
};

// The statements that are words and nothing more.
constexpr std::array<Phrase, 9> kPhrases{{{"spin", "again", Verb::spin_again},
                                          {"miss", "turn", Verb::miss_turn},
                                          {"end", "turn", Verb::end_turn},
                                          {"end", "game", Verb::end_game},
                                          {"go", "bankrupt", Verb::go_bankrupt},
                                          {"choose", "branch", Verb::choose_branch},
                                          {"retire", "", Verb::retire},
                                          {"win", "", Verb::win},
                                          {"done", "", Verb::done}}};

class EffectParser {
 public:
  explicit EffectParser(std::string_view text) : in_(text, Scanner::Language::effect) {}

  std::pair<Statements, Doubts> parse() {
    Statements all = statements();
    if (!in_.at_end()) in_.fail("this '}' closes nothing. Remove it.");
    return {std::move(all), in_.doubts};
  }

 private:
  using Read = void (EffectParser::*)(Statement&);
  struct Form {
    std::string_view name;
    Verb verb;
    Read read;
  };

  static const std::vector<Form>& forms() {
    using P = EffectParser;
    static const std::vector<Form> all{{"pay", Verb::pay, &P::payment},
                                       {"collect", Verb::collect, &P::payment},
                                       {"let", Verb::let, &P::let},
                                       {"if", Verb::if_else, &P::if_else},
                                       {"repeat", Verb::repeat, &P::repeat},
                                       {"while", Verb::while_loop, &P::while_loop},
                                       {"together", Verb::together, &P::for_each},
                                       {"say", Verb::say, &P::say},
                                       {"claim", Verb::claim, &P::space},
                                       {"release", Verb::release, &P::release},
                                       {"for", Verb::for_each, &P::for_each},
                                       {"pick", Verb::pick, &P::pick},
                                       {"choose", Verb::choose, &P::choose},
                                       {"as", Verb::as, &P::as},
                                       {"do", Verb::run_kind, &P::object},
                                       {"draw", Verb::draw, &P::draw},
                                       {"take", Verb::take, &P::take},
                                       {"repay", Verb::repay, &P::object},
                                       {"keep", Verb::keep, &P::object},
                                       {"give", Verb::give, &P::give},
                                       {"play", Verb::play, &P::object},
                                       {"discard", Verb::discard, &P::give_up},
                                       {"return", Verb::put_back, &P::give_up},
                                       {"move", Verb::move, &P::move},
                                       {"go", Verb::go_to, &P::go}};
    return all;
  }

  void skip_separators() {
    while (in_.take(";") || in_.take("\n")) {
    }
  }

  bool at_block_end() { return in_.at_end() || in_.sees("}"); }

  Statements statements() {
    Statements all;
    for (skip_separators(); !at_block_end(); skip_separators()) {
      after_block_ = false;
      all.push_back(statement());
      if (after_block_ || at_block_end() || in_.sees(";") || in_.sees("\n")) continue;
      refuse_foreign_sign(in_);
      if (in_.sees("if") || in_.sees("unless")) {
        in_.fail(
            "a condition cannot follow its statement. Write if CONDITION { ... }, with 'not' for unless, or put "
            "';' before a new statement.");
      }
      if (in_.peek() >= '0' && in_.peek() <= '9') in_.fail("a number cannot have a gap. Write it as in 5000.");
      in_.fail(fmt::format("the statement has ended before this. Put ';' or a line break between statements.{}",
                           all.back().verb <= Verb::collect ? " To add to a counter, write as in points += 5." : ""));
    }
    return all;
  }

  template <class Parse>
  void in_braces(Parse parse) {
    refuse_foreign_sign(in_);
    in_.skip_lines();
    const std::size_t opening = in_.place();
    in_.expect("{", "to begin what happens");
    in_.nested(parse);
    if (!in_.take("}")) in_.fail_at(opening, "this '{' is not closed. Add '}' where its statements end.");
    after_block_ = true;
  }

  Statements block() {
    Statements inside;
    in_braces([&] { inside = statements(); });
    return inside;
  }

  // Takes a word that may stand on a later line.
  bool take_later(std::string_view word) {
    const std::size_t start = in_.place();
    in_.skip_lines();
    if (in_.take(word)) return true;
    in_.go_back_to(start);
    return false;
  }

  Word name(std::string_view of_what) { return in_.expect_name(of_what); }

  void body(Statement& made) {
    made.end = in_.place();
    made.body = block();
  }

  Statement statement() {
    Statement made{.at = in_.place()};
    if (assignment(made)) return made;
    for (const Phrase& phrase : kPhrases) {
      made.verb = phrase.verb;
      if (in_.take(phrase.first) && (phrase.second.empty() || in_.take(phrase.second))) return made;
      in_.go_back_to(made.at);
    }
    for (const Form& form : forms()) {
      if (!in_.take(form.name)) continue;
      made.verb = form.verb;
      (this->*form.read)(made);
      return made;
    }
    refuse_statement();
  }

  [[noreturn]] void refuse_statement() {
    if (in_.sees("else")) in_.fail("this 'else' follows no 'if'. Put it right after the closing '}'.");
    const std::optional<Word> word = in_.take_name();
    if (!word) in_.fail("a statement is missing here. Begin with a word such as 'pay' or 'collect'.");
    if (in_.sees("/=")) in_.fail(fmt::format("'/=' is not an operator. Write {0} = {0} / (...).", word->text));
    if (in_.sees("+") || in_.sees("-"))
      in_.fail(fmt::format("this changes nothing. Write {0} += 1, or {0} -= 1.", word->text));
    if (word->text == "miss" && in_.take_number())
      in_.fail_at(word->at, "a turn is missed one at a time. For several, write repeat 2 times { miss turn }.");
    std::vector<std::string> known = names_of(forms());
    for (const Phrase& phrase : kPhrases) {
      known.push_back(phrase.second.empty() ? std::string(phrase.first)
                                            : fmt::format("{} {}", phrase.first, phrase.second));
    }
    in_.fail_at(word->at, fmt::format("there is no statement '{}'. {}", word->text, suggest(word->text, known)));
  }

  bool assignment(Statement& made) {
    constexpr std::array<std::pair<std::string_view, Op>, 4> kSigns{
        {{"+=", Op::add}, {"-=", Op::subtract}, {"*=", Op::multiply}, {"=", Op::constant}}};
    const std::optional<Word> target = in_.take_name();
    if (target && in_.sees("==")) in_.fail("'==' compares. Write '=' to set a counter.");
    if (target && in_.sees("=- "))
      in_.doubts.push_back({in_.place(), "'=-' could subtract, or set a negative number. Write '-=' or '= -'."});
    for (const auto& [sign, change] : kSigns) {
      if (!target || !in_.take(sign)) continue;
      made = {.verb = Verb::assign, .at = made.at, .name = *target, .change = change, .value = read_expression(in_)};
      return true;
    }
    in_.go_back_to(made.at);
    return false;
  }

  void amount(Statement& made) {
    if (in_.sees("\n")) in_.fail("a value is missing here. Write a number or a name.");
    made.value = read_expression(in_);
  }

  void object(Statement& made) {
    if (const std::size_t start = in_.place(); in_.take_number()) {
      in_.fail_at(start,
                  "this acts on one thing at a time. For several, write repeat 3 times { ... }. For money, use "
                  "'collect' or 'pay'.");
    }
    made.name = name("what it acts on");
  }

  void payment(Statement& made) {
    const bool pays = made.verb == Verb::pay;
    amount(made);
    purpose(made);
    if (in_.sees(pays ? "from" : "to")) {
      in_.fail(pays ? "'pay' goes with 'to'. Write 'collect ... from' to take money from someone."
                    : "'collect' goes with 'from'. Write 'pay ... to' to give someone money.");
    }
    if (!in_.take(pays ? "to" : "from")) return;
    made.each_rival = in_.take("each");
    if (made.each_rival) {
      in_.expect("rival", "as in 'each rival'");
    } else {
      made.other = name("a player, or 'each rival'");
    }
    purpose(made);
  }

  void purpose(Statement& made) {
    if (made.quoted || !in_.take("for")) return;
    if (!quoted_name(made) || made.name.empty())
      in_.fail("a payment's name is missing here. Put it in quotes, as in collect 5000 for \"dividends\".");
  }

  void say(Statement& made) {
    do {
      amount(made);
      made.said.push_back(std::exchange(made.value, {}));
      if (!in_.digits_around_comma().empty()) refuse_foreign_sign(in_);
    } while (in_.take(","));
  }

  void while_loop(Statement& made) {
    amount(made);
    body(made);
  }

  void let(Statement& made) {
    made.name = name("what to call the number, as in let n = spin()");
    in_.expect("=", "as in let n = spin()");
    amount(made);
  }

  void if_else(Statement& made) {
    amount(made);
    in_.take("then");
    body(made);
    otherwise(made);
  }

  void otherwise(Statement& made) {
    if (!take_later("else")) return;
    if (!in_.sees("if")) {
      made.otherwise = block();
    } else {
      in_.nested([&] { made.otherwise.push_back(statement()); });
    }
  }

  void repeat(Statement& made) {
    amount(made);
    in_.take("times");
    body(made);
  }

  void as(Statement& made) {
    made.name = name("the player who acts");
    made.body = block();
  }

  void for_each(Statement& made) {
    in_.take("each");
    made.group = read_group(in_);
    body(made);
  }

  void pick(Statement& made) {
    made.group = read_group(in_);
    if (in_.take("by")) amount(made);
    made.end = in_.place();
    made.options.push_back({.body = block()});
    otherwise(made);
  }

  void choose(Statement& made) {
    made.name = name("what to call the decision, as in choose lottery");
    if (in_.take(":")) made.group = read_group(in_);
    const bool has_group = made.group.of != Group::Of::nothing;
    in_braces([&] {
      skip_separators();
      if (has_group && !sees_option()) return made.options.push_back({.body = statements()});
      for (; !at_block_end(); skip_separators()) made.options.push_back(option());
    });
    if (made.options.empty())
      in_.fail_at(made.at, "this decision has no options. Write them as in { no { } yes { } }.");
    if (has_group && take_later("or")) {
      made.options.insert(made.options.begin(), option());
      made.options.front().outside_group = true;
    }
    otherwise(made);
  }

  // An option is a name and then '{' or 'if', which no statement begins with but for one like `pay if(a, b, c)`.
  bool sees_option() {
    const std::size_t start = in_.place();
    const bool takes_value =
        in_.sees("pay") || in_.sees("collect") || in_.sees("move") || in_.sees("repeat") || in_.sees("if");
    const bool found = in_.take_name() && (in_.sees("{") || (in_.take("if") && !(takes_value && in_.sees("("))));
    in_.go_back_to(start);
    return found;
  }

  Option option() {
    if (!sees_option())
      in_.fail("an option is missing here. Write its name, then what it does, as in buy { pay 100 }.");
    Option made{name("an option")};
    if (in_.take("if")) made.condition = read_expression(in_);
    made.body = block();
    return made;
  }

  void draw(Statement& made) {
    object(made);
    if (!in_.take("and")) return;
    in_.expect("keep", "as in draw event and keep it");
    in_.take("it");
    made.verb = Verb::draw_and_keep;
  }

  void take(Statement& made) {
    if (!in_.take("branch")) return object(made);
    made.verb = Verb::take_branch;
    if (!quoted_name(made)) amount(made);
  }

  void give(Statement& made) {
    if (!quoted_name(made)) made.name = name("a card or a space");
    in_.expect("to", "as in give card to rival");
    made.other = name("a player");
  }

  void give_up(Statement& made) {
    if (!take_held_cards(in_, made.group)) made.name = name("a card, or 'my' and a deck");
  }

  bool quoted_name(Statement& made) {
    const std::optional<Word> id = in_.take_quoted();
    if (id) made.name = *id;
    return made.quoted = id.has_value();
  }

  void go(Statement& made) {
    const bool back = in_.take("back");
    if (back && !in_.sees("to")) {
      made.verb = Verb::go_back;
      return amount(made);
    }
    in_.expect("to", "as in go to \"92\"");
    made.verb = back ? Verb::go_back_to : Verb::go_to;
    back ? space(made) : destination(made);
  }

  void move(Statement& made) {
    const std::size_t start = in_.place();
    if (in_.take("back") && in_.take_number())
      in_.fail_at(start, "a pawn does not 'move back'. Write move -3, or go back 3.");
    in_.go_back_to(start);
    if (!in_.take("to")) return amount(made);
    made.verb = Verb::move_to;
    destination(made);
  }

  void space(Statement& made) {
    if (!quoted_name(made)) made.name = name("a space's id in quotes, as in go to \"92\"");
  }

  void release(Statement& made) {
    if (!take_held_cards(in_, made.group)) space(made);
  }

  void destination(Statement& made) {
    space(made);
    const std::optional<Word> variable = !made.quoted && made.name.text == "next" ? in_.take_name() : std::nullopt;
    if (!variable) return;
    made.group = {Group::Of::spaces_ahead, *variable};
    in_.expect("where", "as in move to next s where s.rent > 0");
    made.group.where = read_expression(in_);
  }

  Scanner in_;
  bool after_block_ = false;  // which needs no ';' after it
};

}  // namespace

Statements parse_effect(std::string_view text, Doubts* doubts) {
  if (text.size() > kMaxEffectLength) {
    throw TextError(text, kMaxEffectLength,
                    fmt::format("{} characters is past the limit of 16,384 in an effect. Move a part to a kind of its "
                                "own, and 'do' it.",
                                text.size()));
  }
  auto [statements, found] = parsed_once(text, [&] { return EffectParser(text).parse(); });
  if (doubts != nullptr) *doubts = std::move(found);
  return std::move(statements);
}

bool is_word_of_effects(std::string_view word) {
  constexpr std::array<std::string_view, 22> kWords{
      "with",  "then", "to",   "from",  "in",     "where", "by",     "my",     "all",   "each", "else",
      "space", "card", "this", "mover", "rivals", "rules", "values", "branch", "holds", "spin", "roll"};
  return std::ranges::count(kWords, word) > 0 || std::ranges::count(reserved_words(), word) > 0;
}

}  // namespace lifesim
