#include <rapidcheck.h>

#include "engine/language/program.h"
#include "tests/support/refusals.h"
#include "tests/support/small_editions.h"

namespace lifesim::test::language {

// Readings 0 to 2 are small, and index tables. Reading 3 is any number.
struct Readings {
  std::array<std::int64_t, 4> values{1, 2, 0, -7};

  std::int64_t read(int reading, int option) const { return values[reading] + (reading == 3 ? option : 0); }
  void read_four(ReadingSet wanted, int first, FourReadings& readings) const {
    for (int reading = 0; reading < 4; ++reading) {
      if ((wanted >> reading & 1U) != 0)
        readings[reading] = FourReals::each([&](int place) { return read(reading, first + place); });
    }
  }
};

const std::vector<Fact>& facts() {
  static const std::vector<Fact> list{{"card.rent", "", kEveryDecision, 0, {0.1, 300, -2}},
                                      {"rents_ahead", "", kEveryDecision, 1, {0, 1e308, 5.5}},
                                      {"degree", "", kEveryDecision, 2, {0, 1, 1}},
                                      {"fees", "", kEveryDecision, 1, {1, 2, 3, 4, 5, 6, 7, 8, 9}, 0, 3},
                                      {"cash", "", kEveryDecision, 3},
                                      {"row", "", kEveryDecision, 0},
                                      {"price", "", kEveryDecision, kNoReading, {100}},
                                      {"ticket.prize", "", decisions(1), 3}};
  return list;
}

Program compiled(const std::string& text) { return compile_expression(text, {facts(), 0, {{"margin", 15}}}); }

double value_of(const std::string& text) {
  const Readings readings;
  return compiled(text).run(readings, 0, 0);
}

TEST_CASE("language: operators have their usual meaning and precedence") {
  const std::vector<std::pair<const char*, double>> sums{{"1 + 2 * 3", 7},
                                                         {"(1 + 2) * 3", 9},
                                                         {"10 - 3 - 2", 5},
                                                         {"24 / 4 / 2", 3},
                                                         {"-2 * -3", 6},
                                                         {"1 - -1", 2},
                                                         {"1 + 1 == 2", 1},
                                                         {"2 <= 2", 1},
                                                         {"2 < 2", 0},
                                                         {"2 >= 3", 0},
                                                         {"3 > 2", 1},
                                                         {"1 != 1", 0},
                                                         {"not 1 > 2", 1},
                                                         {"not 0 and 0", 0},
                                                         {"1 or 1 and 0", 1},
                                                         {"5 and 7", 1},
                                                         {"0 or 0 ? 2 : 3", 3},
                                                         {"0 ? 1 : 0 ? 2 : 3", 3},
                                                         {"1 ? 0 ? 4 : 5 : 6", 5},
                                                         {"if(cash < 0, 8, 9)", 8},
                                                         {"min(3, 1, 2)", 1},
                                                         {"max(cash, -9)", -7},
                                                         {"abs(cash)", 7},
                                                         {"yes + yes + no", 2},
                                                         {"1e3 + .5", 1000.5},
                                                         {"price + margin", 115},
                                                         {"card.rent / rents_ahead", 300 / 5.5},
                                                         {"fees", 8},
                                                         {"7 / 0", 0},
                                                         {"cash / degree", 0},
                                                         {"price / (cash + 7)", 0},
                                                         {"2 - cash", 9},
                                                         {"0.1 + 0.2 + 0.3", 0.1 + 0.2 + 0.3},
                                                         {"0.1 + (0.2 + 0.3)", 0.1 + (0.2 + 0.3)}};
  for (const auto& sum : sums) CHECK_MESSAGE(value_of(sum.first) == sum.second, std::string(sum.first));
}

// An expression, and its value worked out directly.
struct Worked {
  std::string text;
  double value = 0;
};

Worked any_leaf(const Readings& readings, bool tables) {
  const auto at = [&](int reading) { return static_cast<double>(readings.values[reading]); };
  std::vector<Worked> leaves{{"0", 0}, {"0.3", 0.3}, {"1e308", 1e308}, {"margin", 15}, {"cash", at(3)}, {"row", at(0)}};
  for (int table = 0; tables && table < 3; ++table) {
    leaves.push_back({std::string(facts()[table].name), facts()[table].values[readings.values[table]]});
  }
  if (tables) leaves.push_back({"fees", 1 + 3 * at(1) + at(0)});
  return leaves[*rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, leaves.size()))];
}

Worked any_expression(const Readings& readings, bool tables, int depth) {
  if (depth == 0) return any_leaf(readings, tables);
  const auto below = [](int count) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count)); };
  const Worked left = any_expression(readings, tables, depth - 1);
  const Worked right = any_expression(readings, tables, below(depth));
  const Worked third = any_leaf(readings, tables);
  const double a = left.value;
  const double b = right.value;
  const auto infix = [&](const char* op, double value) {
    return Worked{"(" + left.text + op + right.text + ")", value};
  };
  const std::vector<Worked> forms{
      infix("+", a + b),
      infix("-", a - b),
      infix("*", a * b),
      infix("/", b == 0 ? 0 : a / b),
      infix("<", a < b),
      infix("<=", a <= b),
      infix(">", a > b),
      infix(">=", a >= b),
      infix("==", a == b),
      infix("!=", a != b),
      infix(" and ", a != 0 && b != 0),
      infix(" or ", a != 0 || b != 0),
      {"(-" + left.text + ")", -a},
      {"(not " + left.text + ")", a == 0 ? 1.0 : 0.0},
      {"abs(" + left.text + ")", std::abs(a)},
      {"min(" + left.text + "," + right.text + ")", std::min(a, b)},
      {"max(" + left.text + "," + right.text + ")", std::max(a, b)},
      {"(" + right.text + "?" + left.text + ":" + third.text + ")", b != 0 ? a : third.value}};
  return forms[below(below(2) == 0 ? 4 : static_cast<int>(forms.size()))];
}

bool same(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

TEST_CASE("language: folding into tables, and weighing four options at once, give exactly the plain value") {
  CHECK(rc::check("expressions", [] {
    const auto small = rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::int64_t>(0, 3));
    for (const bool tables : {true, true, true, false, false}) {
      Readings readings{{*small, *small, *small, *rc::gen::inRange(-50, 50)}};
      const Worked worked = any_expression(readings, tables, 4);
      RC_LOG(worked.text);
      const Program program = compiled(worked.text);
      RC_ASSERT(same(program.run(readings, 0, 0), worked.value));
      const FourReals four = program.run_four(readings, 0, 3, 0);
      for (int option = 0; option < kFour; ++option) RC_ASSERT(same(four[option], program.run(readings, option, 0)));
    }
  }));
}

TEST_CASE("language: what depends on one or two small readings becomes one look-up") {
  CHECK(compiled("price * 2 > margin").is_only(Op::constant));
  CHECK(compiled("price - card.rent * (1 + rents_ahead / 5.5)").is_only(Op::table));
}

TEST_CASE("language: a mistake is shown with a caret and the nearest name") {
  check_refused([] { compiled("price > card.rnt + 1"); },
                {"Did you mean 'card.rent'?", "\n    price > card.rnt + 1\n            ^"});
  const std::vector<std::pair<const char*, const char*>> mistakes{{"margn", "Did you mean 'margin'?"},
                                                                  {"ticket.prize", "a fact of other decisions"},
                                                                  {"mn(1, 2)", "Did you mean 'min'?"},
                                                                  {"", "a value is missing"},
                                                                  {"1 +", "a value is missing"},
                                                                  {"(1", "')' is missing"},
                                                                  {"1)", "closes nothing"},
                                                                  {"1 2", "an operator is missing"},
                                                                  {"cash = 1", "Write '=='"},
                                                                  {"1 && 1", "Write 'and'"},
                                                                  {"1 || 1", "Write 'or'"},
                                                                  {"!cash", "Write 'not'"},
                                                                  {"20,000", "without one"},
                                                                  {"1 < 2 < 3", "do not chain"},
                                                                  {"1 ? 2", "':' is missing"},
                                                                  {"min(1)", "two values or more"},
                                                                  {"abs(1, 2)", "')' is missing"},
                                                                  {"2cash", "runs into a name"},
                                                                  {"1e999", "can be held"}};
  for (const auto& mistake : mistakes) check_refused([&] { compiled(mistake.first); }, {mistake.second, "^"});
}

TEST_CASE("language: nesting and length are allowed up to their limits, and refused past them") {
  const auto nested = [](const std::string& opening, int depth, const std::string& closing) {
    return repeated(opening, depth) + "cash" + repeated(closing, depth);
  };
  // The deepest stack that the limits allow.
  CHECK(value_of(nested("if(cash, cash, cash or cash and cash < cash + cash *", 32, ")")) == -7);
  CHECK(value_of(nested("-", 32, "")) == -7);
  for (const auto& brackets : {std::pair{"(", ")"}, {"abs(", ")"}, {"-", ""}, {"not", ""}, {"1 ? 1 :", ""}}) {
    check_refused([&] { compiled(nested(brackets.first, 33, brackets.second)); }, {"limit of 32"});
  }
  const std::string longest = repeated("1 +", 1023) + "cash";
  CHECK(value_of(longest) == 1023 - 7);
  check_refused([&] { compiled(longest + " "); }, {"4097 characters", "limit of 4,096"});
}

}  // namespace lifesim::test::language
