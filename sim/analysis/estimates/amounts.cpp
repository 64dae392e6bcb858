#include "sim/analysis/estimates/amounts.h"

#include <numeric>

namespace lifesim {
namespace {

void visit_amounts(Record& record, const std::vector<FieldSpec>& fields, const std::function<void(Money&)>& visit) {
  for (const FieldSpec& field : fields) {
    const auto found = record.values.find(field.name);
    if (field.money && found != record.values.end()) visit(std::get<std::int64_t>(found->second));
  }
}

}  // namespace

void for_each_printed_amount(const GameSpec& spec, EditionData& data, const std::function<void(Money&)>& visit) {
  for (Record& space : data.board) {
    visit_amounts(space, spec.kinds[index_by_name(spec.kinds, space.text("kind"))].fields, visit);
  }
  for (auto& [name, cards] : data.decks) {
    for (Record& card : cards) visit_amounts(card, spec.decks[index_by_name(spec.decks, name)].fields, visit);
  }
}

Money money_unit(const GameSpec& spec, EditionData data) {
  Money unit = 0;
  const auto include = [&](Money& amount) { unit = std::gcd(unit, amount); };
  for_each_printed_amount(spec, data, include);
  visit_amounts(data.rules, spec.rules, include);
  return std::max<Money>(unit, 1);
}

}  // namespace lifesim
