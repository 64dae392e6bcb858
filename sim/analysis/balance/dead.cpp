#include "sim/analysis/balance/dead.h"

#include <algorithm>
#include <map>
#include <set>

#include "engine/core/board_links.h"
#include "sim/games/game_entry.h"

namespace lifesim {
namespace {

using Why = SeldomUsed::Why;

constexpr double kNeverTaken = 0.02;
constexpr double kTakenIdly = 0.25;  // as when the game is already won or lost
// Good players take even a poor branch when their spin would end on its best space.
constexpr double kSeldomTaken = 0.1;

std::string decision_of(const Effect& test) { return test.name().substr(0, test.name().find('=')); }

class DeadFinder {
 public:
  DeadFinder(const Edition& edition, const Json& overview, const BanTest& loss_without)
      : edition_(edition), loss_without_(loss_without) {
    // The players are all alike, so the first stands for them.
    for (const Json& entry : overview["detail"]["options"]) {
      const Offers offers{estimate_from(entry["players"][0]["offered"]).value.value_or(0),
                          estimate_from(entry["players"][0]["taken"])};
      for (const std::string& decision : {entry["decision"].get<std::string>(), std::string()}) {
        Offers& most = offers_[{decision, entry["option"]}];
        if (offers.count > most.count) most = offers;
      }
    }
  }

  void add_branches(const Effects& tests) {
    if (tests.front()->experiment().approach != Approach::asked) return;
    const std::string decision(edition_.spec->fork_decision);
    const std::vector<Alternative> branches = alternatives_in(tests);
    for (const Alternative& branch : std::span(branches).subspan(1)) {
      const std::string& id = branch.side.way().name;
      const Estimate taken = offers_[{decision, id}].taken;
      if (side_of(taken, kSeldomTaken) >= 0 || !branch.is_clearly_behind(branches.front())) continue;
      add_unless_needed({Why::shunned, Topic::fork, branch.side.experiment->subject, id, taken,
                         gap_between(branches.front().gain, branch.gain), branch.side},
                        decision);
    }
  }

  void add_unreached(const Census& census) {
    constexpr std::uint64_t kFewestGames = 200;
    const std::vector<Record>& board = edition_.data.board;
    const Links links = link_rows(board, false);
    const Estimate never = estimate_share({0, 0, static_cast<double>(census.games())});
    for (std::size_t fork = 0; fork < links.size() && census.games() >= kFewestGames; ++fork) {
      std::vector<int> unreached = links[fork];
      std::erase_if(unreached, [&](int row) {
        return links[fork].size() < 2 || census.times_down_branch(row) > 0 ||
               offers_[{std::string(edition_.spec->fork_decision), board[row].id()}].count > 0;
      });
      // A branch may be another road's too, so a fork is told by its own space as well.
      const bool is_whole_fork =
          !unreached.empty() && (unreached.size() == links[fork].size() || !reached(links, census, fork));
      if (is_whole_fork) found.push_back({Why::unreached, Topic::fork, board[fork].id(), "", never});
      for (const int row : is_whole_fork ? std::vector<int>() : unreached)
        found.push_back({Why::unreached, Topic::fork, board[fork].id(), board[row].id(), never});
    }
  }

  // Either the player shuns the option and does worse when made to take it, or takes it and does better when made to
  // take another.
  void add_option(const Effect& test, Effects rivals) {
    const std::string decision = decision_of(test);
    std::erase_if(rivals, [&](const Effect* other) { return decision_of(*other) != decision; });
    const Effect& best = *std::ranges::max(rivals, {}, [](const Effect* other) { return other->difference.value; });
    const std::string option = test.name().substr(decision.size() + 1);
    const Estimate taken = offers_[{decision, option}].taken;
    const bool is_two_way = rivals.size() == 2;
    const bool is_shunned = side_of(taken, kTakenIdly) < 0 && test.clear && test.difference.value < 0;
    const bool is_a_trap = best.clear && best.difference.value > 0 && side_of(taken, kNeverTaken) > 0 &&
                           test.difference.value < kLeastCost && (is_two_way || taken.value > 0.5);
    // Insisting on an option may keep a game from ending, which nobody wins.
    if (&test == &best || test.unfinished.value > best.unfinished.value + kLeastCost || !(is_shunned || is_a_trap))
      return;
    const Mean cost = is_a_trap ? gap_between(best.difference, test.difference) : test.difference.scaled(-1);
    if (cost.value < kLeastCost) return;
    add_unless_needed({is_a_trap ? Why::trap : Why::shunned, Topic::options, decision, option, taken, cost, test.side,
                       is_a_trap ? best.side : Side{test.side.experiment}},
                      decision);
  }

  void add_card(const Effect& card) {
    const std::string& deck = card.experiment().subject;
    const std::string& id = edition_.data.deck(deck)[card.card_row()].id();
    const Estimate taken = offers_[{index_by_name(edition_.spec->decisions, deck) >= 0 ? deck : "", id}].taken;
    if (side_of(taken, kNeverTaken) < 0 && card.clear && card.difference.value <= -kLeastCost)
      found.push_back({Why::shunned, Topic::cards, deck, id, taken, card.difference.scaled(-1), card.side});
  }

  std::vector<SeldomUsed> found;

 private:
  struct Offers {
    double count = 0;
    Estimate taken;
  };

  // Whether no branch on the way there, or no way at all, went unused.
  bool reached(const Links& links, const Census& census, std::size_t target) {
    if (open_.empty()) {
      open_.assign(links.size(), true);
      for (const std::vector<int>& next : links) {
        for (const int row : next) open_[row] = census.times_down_branch(row) > 0;
      }
      for (const int row : route_order(links)) {
        if (links[row].size() == 1 && open_[row]) open_[links[row].front()] = true;
      }
    }
    return open_[target];
  }

  void add_unless_needed(SeldomUsed part, const std::string& decision) {
    if (part.why == Why::shunned && part.taken.value > 0.0) {
      const int index = index_by_name(edition_.spec->decisions, decision);
      const std::vector<std::string> groups = game_of(edition_).option_groups(edition_.data, index);
      const Mean loss = loss_without_(index, static_cast<int>(std::ranges::find(groups, part.item) - groups.begin()));
      if (side_of(estimate_share_difference(loss), kNoticeableGap) > 0) {
        part.why = Why::rarely_right;
        part.size = loss;
      }
      const Estimate needed = estimate_share_difference(loss);
      const bool is_idle = side_of(needed, 0) <= 0 && side_of(needed, kLeastCost) < 0;
      if (part.topic == Topic::options && side_of(part.taken, kNeverTaken) >= 0 && !is_idle) return;
    }
    found.push_back(std::move(part));
  }

  const Edition& edition_;
  const BanTest& loss_without_;
  std::map<std::pair<std::string, std::string>, Offers> offers_;  // with no decision, in whichever offers it most
  std::vector<bool> open_;
};

}  // namespace

bool SeldomUsed::declines() const {
  static const std::set<std::string> words{"no", "none", "nothing", "skip", "pass", "keep", "decline"};
  return topic == Topic::options && words.contains(item);
}

std::vector<SeldomUsed> seldom_used(const Edition& edition, const std::vector<Effect>& effects, const Json& overview,
                                    const Census* census, const BanTest& loss_without) {
  DeadFinder finder(edition, overview, loss_without);
  for (const Effects& tests : by_subject(effects, Topic::fork)) finder.add_branches(tests);
  if (census != nullptr) finder.add_unreached(*census);
  const Effects options = on_topic(effects, Topic::options);
  for (const Effect* test : options) finder.add_option(*test, options);
  for (const Effect* card : on_topic(effects, Topic::cards)) finder.add_card(*card);
  return std::move(finder.found);
}

}  // namespace lifesim
