#include "sim/commands/audit/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/analysis/learning/model/cuts.h"
#include "sim/commands/describe/names.h"
#include "sim/commands/describe/phrases.h"

namespace lifesim {
namespace {

std::string to_one_decimal(const Estimate& share, std::string_view unit) {
  const std::string value = fmt::format("{:.1f}{}", 100 * std::abs(share.value.value_or(0)), unit);
  return share.low ? fmt::format("{} ±{:.1f}", value, std::max(0.1, 100 * reach_of(share))) : value;
}

}  // namespace

std::string plain_name(Side side) {
  const Experiment& experiment = *side.experiment;
  if (experiment.topic == Topic::seats) return fmt::format("seat {}", side.arm + 1);
  return plain_name(experiment.edition(), experiment.topic, experiment.subject, side.way().name);
}

std::string when_it_comes_up(const Mean& frequency) {
  constexpr double kNearlyAlways = 0.9;
  if (!(frequency.value < kNearlyAlways)) return "";
  return fmt::format(" That counts only the games in which this draw or choice comes to the player: {}.",
                     how_often(frequency.value, "game"));
}

std::string how_often(double share, std::string_view thing) {
  constexpr double kSeldom = 0.1;
  if (share > kSeldom) return fmt::format("{:.0f}% of {}s", 100 * share, thing);
  const double one_in = std::round(learning::to_significant_digits(1 / share, share > 0.05 ? 2 : 1));
  return fmt::format("about 1 {} in {}", thing, report::money_text(one_in, ""));
}

std::string plain_name(const Edition& edition, Topic topic, const std::string& subject, const std::string& name) {
  switch (topic) {
    case Topic::cards: {
      const std::vector<Record>& deck = edition.data.deck(subject);
      const auto card = std::ranges::find(deck, name, &Record::label);
      return card == deck.end() ? name : named::card(edition, subject, static_cast<int>(card - deck.begin()));
    }
    case Topic::fork: {
      const int fork = find_row(edition.data.board, subject);
      const int first = find_row(edition.data.board, name);
      return fork < 0 || first < 0 ? name : named::branch(edition, fork, first);
    }
    case Topic::decisions: return named::capitalised(named::words(name));
    case Topic::options: {
      const std::size_t equals = name.find('=');
      return named::capitalised(named::words(name.substr(0, equals) + ": always " + name.substr(equals + 1)));
    }
    case Topic::rules: return named::rule_change(edition, name);
    default: return name;
  }
}

std::string wins_phrase(const Estimate& share) {
  constexpr double kNearAnEnd = 0.01;
  return share.value > kNearAnEnd && share.value < 1 - kNearAnEnd ? to_one_decimal(share, "%") : share_phrase(share);
}

std::string wins_phrase(const Mean& share) { return wins_phrase(estimate_share(share)); }

std::string size_phrase(const Estimate& gap) { return gap.value ? to_one_decimal(gap, " pts") : "n/a"; }

std::string size_phrase(const Mean& gap) { return size_phrase(estimate_share_difference(gap)); }

std::string more_or_less(const Mean& difference) {
  return size_phrase(difference) + (difference.value < 0 ? " less" : " more");
}

}  // namespace lifesim
