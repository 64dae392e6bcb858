#include "sim/commands/audit/remedy_words.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/commands/audit/imbalances.h"
#include "sim/commands/audit/words.h"
#include "sim/commands/describe/names.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

// "the price of Tudor", "the amounts on 4 spaces"
std::string what_changes(const Edition& edition, const PathMatch& match, std::size_t count) {
  const Place& first = match.places.front();
  const bool is_a_row = first.part == Place::Part::board || first.part == Place::Part::deck;
  std::string key = named::words(first.key);
  if (is_a_row && match.field.own && key != "amount") key = named::quoted(key);
  if (first.part == Place::Part::board)
    return count == 1 ? fmt::format("the {} on {}", key, named::space(edition, first.row))
                      : fmt::format("the {} on {} spaces", key, count);
  if (first.part == Place::Part::deck) {
    return count == 1 ? fmt::format("the {} of {}", key, named::card(edition, first.deck, first.row))
                      : fmt::format("the {} on {} {} cards", first.key == first.deck ? "amount" : key, count,
                                    named::deck(first.deck));
  }
  if (key.ends_with(" percent")) key.erase(key.rfind(' '));
  return count == 1 ? named::quoted(key) : fmt::format("{} values", count);
}

// "lowering the price of Tudor from $180,000 to $150,000"
std::string change_words(const Edition& edition, const std::vector<std::string>& changes) {
  PathFinder finder(edition);
  const PathMatch first = finder.find(changes.front().substr(0, changes.front().rfind('=')));
  std::vector<double> before;
  std::vector<double> after;
  for (const std::string& change : changes) {
    const PathMatch match = finder.find(change.substr(0, change.rfind('=')));
    const Json from = json_of(*value_at(edition.data, match.places.front(), match.field));
    const std::string to = change.substr(change.rfind('=') + 1);
    if (!from.is_number())
      return fmt::format("setting {} to {}", what_changes(edition, first, 1), named::quoted(named::words(to)));
    before.push_back(from.get<double>());
    after.push_back(read_real(to).value_or(0));
  }
  FieldSpec field = first.field;
  field.money |= named::is_money(field, std::ranges::max(before)) || named::is_money(field, std::ranges::max(after));
  const auto range = [&](const std::vector<double>& values) {
    const auto [least, most] = std::ranges::minmax(values);
    return named::amount(edition, field, least) + (least == most ? "" : "–" + named::amount(edition, field, most));
  };
  const bool all_rise = std::ranges::equal(before, after, std::less{});
  const bool all_fall = std::ranges::equal(before, after, std::greater{});
  return fmt::format("{} {} from {} to {}",
                     all_rise   ? "raising"
                     : all_fall ? "lowering"
                                : "narrowing",
                     what_changes(edition, first, changes.size()), range(before), range(after));
}

}  // namespace

Json remedy_json(const Gap& fault, const search::Remedies& remedies, const std::string& measure) {
  constexpr std::size_t kMostSpeltOut = 4;
  if (!remedies.by_fault.contains(&fault)) return nullptr;
  const search::Remedy& remedy = remedies.by_fault.at(&fault);
  std::vector<std::string> set;
  std::vector<std::string> phrases;
  for (const std::size_t parameter : remedy.parameters) {
    const std::vector<std::string>& changes =
        remedies.space.parameters[parameter].levels[remedies.setting[parameter]].changes;
    set.insert(set.end(), changes.begin(), changes.end());
    if (!changes.empty()) phrases.push_back(change_words(*remedies.space.edition, changes));
  }
  const std::string whole = named::capitalised(named::listed(phrases));
  if (phrases.size() > kMostSpeltOut) {
    const std::size_t more = phrases.size() - kMostSpeltOut + 1;
    phrases.resize(kMostSpeltOut);
    phrases.back() = fmt::format("making {} more changes", more);
  }
  const std::string change = named::capitalised(named::listed(phrases));
  const std::string before = size_phrase(fault.size);
  const std::string text =
      fault.topic == Topic::options && remedy.closes
          ? change + " makes it a real choice."
          : fmt::format("{} cuts {} from {} to {}.{}", change, measure, before.substr(0, before.find(' ')),
                        size_phrase(remedy.after), remedy.closes ? "" : " That helps, but is no cure.");
  return {{"set", set},
          {"change", whole},
          {"text", text},
          {"after", estimate_json(remedy.after)},
          {"closes", remedy.closes}};
}

Json trade_off_json(const Gap& fault, const search::Remedies& remedies, const std::string& measure) {
  if (remedies.dropped.empty()) return nullptr;
  const Balance& after = *remedies.after;
  const Gap* const now = after.gap_like(fault);
  if (now == nullptr || !is_clearly_less(now->size, fault.size, kNoticeableGap)) return nullptr;
  const Gap& harmed = *remedies.harmed.front();
  return {{"set", remedies.dropped},
          {"after", estimate_json(now->size)},
          {"text", fmt::format("The best changes that were found cut {} to {}. They are no remedy, since they widen "
                               "another gap ({}) to {}.",
                               measure, size_phrase(now->size), named::uncapitalised(words_for(harmed, after).label),
                               size_phrase(harmed.size))}};
}

}  // namespace lifesim
