// Expressions, which strategies and effects share, from text to postfix terms.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/language/operators.h"
#include "engine/language/scanner.h"

namespace lifesim {

inline constexpr std::size_t kMaxExpressionLength = 4096;

struct Term {
  Op op = Op::constant;
  double number = 0;
  std::string name;
  std::size_t at = 0;  // the offset in the text
  Word deck;           // of Op::holds, with `card`
  Word card;
};

using Expression = std::vector<Term>;

// Reads as far as the expression goes.
Expression read_expression(Scanner& scanner);
// Refuses what comes next if it is a sign that other languages have and this one lacks.
void refuse_foreign_sign(Scanner& scanner);
// The whole text as one expression.
Expression parse_expression(std::string_view text, Scanner::Language language = Scanner::Language::expression,
                            Doubts* doubts = nullptr);
// Words of the language, which cannot name a parameter.
const std::vector<std::string>& reserved_words();

// The name of the fact that a strategy reads for a term of Op::holds.
std::string holds_fact(const Term& term);

}  // namespace lifesim
