// Plain rules in English.
#pragma once

#include "sim/analysis/learning/model/plain_rules.h"

namespace lifesim {

// The inputs that a player could use at the table.
std::vector<learning::Usage::Role> roles_at_the_table(const learning::Subject& subject);

// "Buy a stock if there are at least 4 players."
std::string rule_sentence(const Edition& edition, const learning::Subject& subject,
                          const std::vector<learning::Usage>& usages, const learning::PlainRule& rule);

}  // namespace lifesim
