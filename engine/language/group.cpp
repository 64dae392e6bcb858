// Groups, from text.
#include "engine/language/expression.h"

namespace lifesim {
namespace {

bool sees_end(Scanner& in) {
  return in.at_end() || in.sees("{") || in.sees("}") || in.sees("where") || in.sees("by") || in.sees(";") ||
         in.sees("\n") || in.sees(")");
}

void read_members(Scanner& in, Group& group) {
  const std::size_t start = in.place();
  if (in.take("rivals")) {
    group.of = Group::Of::rivals;
    return;
  }
  if (in.take("players") && sees_end(in)) {
    group.of = Group::Of::players;
    return;
  }
  in.go_back_to(start);
  group.of = in.take("all") ? Group::Of::pile : Group::Of::drawn_cards;
  if (group.of == Group::Of::drawn_cards) {
    group.first = read_expression(in);
    if (in.take("to")) {
      group.of = Group::Of::numbers;
      group.last = read_expression(in);
      return;
    }
    if (!in.take("from"))
      in.fail_at(start,
                 "this is not a group. Write rivals, players, 1 to 10, my DECK, 2 from DECK, all DECK, my spaces or "
                 "all spaces.");
  }
  group.deck = in.expect_name("a deck");
  if (group.of == Group::Of::drawn_cards && in.take("with")) group.with = read_expression(in);
}

}  // namespace

bool take_held_cards(Scanner& scanner, Group& group) {
  if (scanner.take("my")) {
    group.deck = scanner.expect_name("a deck");
  } else {
    const std::size_t start = scanner.place();
    const std::optional<Word> word = scanner.take_name();
    const std::size_t dot = word ? word->text.rfind('.') : std::string::npos;
    if (dot == std::string::npos || !sees_end(scanner)) {
      scanner.go_back_to(start);
      return false;
    }
    group.holder = {word->text.substr(0, dot), start};
    group.deck = {word->text.substr(dot + 1), start + dot + 1};
  }
  group.of = Group::Of::held_cards;
  return true;
}

Group read_group(Scanner& scanner) {
  Group group{.variable = scanner.expect_name("what to call each one, as in rival in rivals")};
  scanner.expect("in", "as in rival in rivals");
  if (!take_held_cards(scanner, group)) read_members(scanner, group);
  if (scanner.take("where")) group.where = read_expression(scanner);
  return group;
}

}  // namespace lifesim
