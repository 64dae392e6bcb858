// The strategy language, from text to postfix terms.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/core/errors.h"
#include "engine/language/operators.h"

namespace lifesim {

inline constexpr std::size_t kMaxExpressionLength = 4096;
inline constexpr int kMaxExpressionNesting = 32;

struct Term {
  Op op = Op::constant;
  double number = 0;
  std::string name;
  std::size_t at = 0;  // the offset in the text
};

using Expression = std::vector<Term>;

// An error that shows the text with a caret under offset `at`.
InputError expression_error(std::string_view text, std::size_t at, const std::string& message);

Expression parse_expression(std::string_view text);

// Words of the language, which cannot name a parameter.
const std::vector<std::string>& reserved_words();

}  // namespace lifesim
