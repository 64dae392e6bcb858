#include "sim/analysis/learning/scout.h"

#include <cmath>

#include "engine/core/errors.h"

namespace lifesim::learning {
namespace {

constexpr std::size_t kMostFindsInAGame = 32;
constexpr double kChanceOfAnyRival = 0.2;   // or else the rival option is one of the best
constexpr double kChanceOfNextBest = 0.55;  // at each place down the ranking
constexpr double kLeastCloseness = 0.1;
constexpr double kChanceToPressOn = 0.95;

double fraction_of(std::uint32_t word) { return word * 0x1p-32; }

double value_of(const Program& program, const Situation& situation, int option) {
  double value = 0;
  situation.evaluate({&program, 1}, option, {&value, 1});
  return std::isnan(value) ? 0 : value;
}

int rival_option(const Situation& situation, int taken, const Program* score, const Block& luck) {
  const int others = situation.common().question.options - 1;
  if (score == nullptr || others == 1 || fraction_of(luck[0]) < kChanceOfAnyRival)
    return (taken + 1 + below(luck[1], others)) % (others + 1);
  std::vector<std::pair<double, int>> ranking;
  for (int option = 0; option <= others; ++option) {
    if (option != taken) ranking.emplace_back(-value_of(*score, situation, option), option);
  }
  std::ranges::sort(ranking);
  int place = 0;
  for (double chance = 1 - kChanceOfNextBest; fraction_of(luck[1]) < chance; chance *= 1 - kChanceOfNextBest) ++place;
  return ranking[place % others].second;
}

double lead_of(const Program& score, const Situation& situation, const Subject& subject, std::array<int, 2> options) {
  return value_of(score, situation, options[0]) - (subject.is_yes_or_no() ? 0 : value_of(score, situation, options[1]));
}

// When to take a standing offer matters only if it is worth taking at all.
Sequel sequel_for(const Situation& situation, const Brief& brief, std::uint32_t luck) {
  if (!brief.is_standing_offer) return kPlayOn;
  const Program* const worth = brief.scores[kNeverAgree];
  return worth != nullptr && value_of(*worth, situation, 1) > 0 && below(luck, 2) == 0 ? kPlayOn : kNeverAgree;
}

std::int8_t start_prefers(const Situation& situation, const Subject& subject, std::array<int, 2> options) {
  if (subject.start_rule == "random") return 0;
  const double lead = subject.start_program ? lead_of(*subject.start_program, situation, subject, options) : 0;
  const bool takes_a = subject.is_yes_or_no() ? lead != 0 : lead > 0 || (lead == 0 && options[0] < options[1]);
  return takes_a ? 1 : -1;
}

}  // namespace

void Census::add(const Census& other, double weight) {
  players += other.players * weight;
  moves += other.moves * weight;
  for (std::size_t decision = 0; decision < decisions.size(); ++decision) {
    for (const auto count :
         {&Counts::askings, &Counts::options, &Counts::refusals, &Counts::renewals, &Counts::repeats})
      decisions[decision].*count += other.decisions[decision].*count * weight;
  }
}

void Scout::watch(const Match& match, GameId id, int players) {
  id_ = id;
  askings_ = 0;
  pressing_ = {-1, -1};
  renewal_turns_.assign(subjects_.size(), {-1, -1, -1, -1, -1, -1});
  has_agreed_.assign(subjects_.size(), {});
  finds_before_ = finds.size();
  const int watched = watches_everyone_ ? players : 1;
  census.players += watched;
  try {
    census.moves += static_cast<double>(match.watch(id.game, *this).moves) * watched / players;
  } catch (const LimitError&) {
    return;  // a stray choice took the game past a limit
  }
}

int Scout::overrule(const Situation& situation, int option) {
  const Question& question = situation.common().question;
  if (question.options < 2 || (!watches_everyone_ && order_[question.seat] != 0)) return option;
  Census::Counts& counts = census.decisions[question.decision];
  const bool is_offer = subjects_[question.decision].is_yes_or_no();
  counts.askings += 1;
  counts.options += is_offer ? 1 : question.options;
  int& renewal_turn = renewal_turns_[question.decision][question.seat];
  counts.renewals += renewal_turn == situation.common().turns;
  const Brief& brief = briefs_[question.decision];
  const Block luck = random_block(id_, Purpose::search, kBankSeat, ++askings_, 0);
  if (fraction_of(luck[0]) < brief.keep_chance && finds.size() < finds_before_ + kMostFindsInAGame)
    keep(situation, option, random_block(id_, Purpose::search, kBankSeat, askings_, 1));
  // Pressing one's luck may pay only after several steps, so a stray yes is mostly given again within the turn.
  const std::pair<int, int> asked(situation.common().turns, question.decision);
  const bool presses_on = pressing_ == asked && fraction_of(luck[3]) < kChanceToPressOn;
  const bool strays = presses_on || fraction_of(luck[1]) < brief.stray_chance;
  if (strays) option = presses_on ? 1 : below(luck[2], question.options);
  if (strays && is_offer && option == 1) pressing_ = asked;
  const bool refuses = is_offer && option == 0;
  counts.refusals += refuses;
  counts.repeats += std::exchange(has_agreed_[question.decision][question.seat], !refuses);
  renewal_turn = refuses ? situation.common().turns + situation.common().players : -1;
  return option;
}

void Scout::keep(const Situation& situation, int taken, const Block& luck) {
  const Question& question = situation.common().question;
  const Subject& subject = subjects_[question.decision];
  const Brief& brief = briefs_[question.decision];
  Find find{.order = order_, .options = {1, 0}};
  find.sequel = sequel_for(situation, brief, luck[3]);
  const Program* const score = brief.scores[find.sequel];
  if (!subject.is_yes_or_no()) find.options = {taken, rival_option(situation, taken, score, luck)};
  // Past a stray yes the score has seen too little to say which calls are clear.
  if (score != nullptr && pressing_ != std::pair<int, int>(situation.common().turns, question.decision)) {
    const double lead = lead_of(*score, situation, subject, find.options);
    if (fraction_of(luck[2]) > std::max(kLeastCloseness, 1 / (1 + lead * lead))) return;
  }
  for (int side = 0; side < (subject.is_yes_or_no() ? 1 : 2); ++side) {
    find.inputs[side].resize(subject.programs.size());
    situation.evaluate(subject.programs, find.options[side], find.inputs[side]);
  }
  if (find.inputs[0] == find.inputs[1]) return;  // no rule could tell the two apart
  find.comparison = {.stands_for = static_cast<float>((question.options - 1) / brief.keep_chance),
                     .took_a = taken == find.options[0],
                     .a_comes_first = find.options[0] < find.options[1],
                     .start_prefers = start_prefers(situation, subject, find.options)};
  find.position = situation.keep();
  finds.push_back(std::move(find));
}

}  // namespace lifesim::learning
