#include "sim/run/unfinished_game.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/core/errors.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

class CauseFinder final : public Listener {
 public:
  explicit CauseFinder(UnfinishedGame& found) : found_(found), landings_(found.match.edition->data.board.size()) {}

  void on(const Event& event) override {
    if (event.kind == EventKind::land) ++landings_[event.item];
    if (!stops_the_game(event) || !found_.cause.empty()) return;
    found_.cause = event.what;
    found_.is_circle = event.what.find("max_turns") == std::string_view::npos;
    found_.work = event.item;
  }

  // Where the pawns kept landing, which is nowhere on a track that they go straight along.
  std::string repeated_spaces() const {
    constexpr std::uint64_t kRepeatedLandings = 50;
    constexpr std::size_t kMostNamed = 6;
    const std::uint64_t often = std::max(kRepeatedLandings, std::ranges::max(landings_) / 4);
    std::vector<std::string> ids;
    for (std::size_t row = 0; row < landings_.size(); ++row) {
      if (landings_[row] >= often) ids.push_back(in_quotes(found_.match.edition->data.board[row].id()));
    }
    if (ids.empty() || found_.match.edition->spec->loop) return "";
    if (ids.size() > kMostNamed) {
      ids.resize(kMostNamed);
      ids.emplace_back("and others");
    }
    return fmt::format(", with pawns landing again and again on {}", fmt::join(ids, ", "));
  }

 private:
  UnfinishedGame& found_;
  std::vector<std::uint64_t> landings_;
};

}  // namespace

std::optional<std::size_t> arm_that_never_finishes(const Tally& tally) {
  for (std::size_t arm = 0; arm < tally.arms.size() && tally.games > 0; ++arm) {
    if (tally.arms[arm].unfinished.sum == tally.games) return arm;
  }
  return std::nullopt;
}

UnfinishedGame watch_unfinished(const MatchSetup& setup, std::uint64_t game, const EngineChoice& choice) {
  UnfinishedGame found{setup, game};
  CauseFinder finder(found);
  try {
    if (setup.edition->has_own_rules) make_match(setup, choice)->watch(game, finder);
  } catch (const LimitError&) {
    found.cause = "makes a number past the limits";
  }
  if (found.cause.empty()) found.cause = "is stopped by max_turns";
  found.cause += finder.repeated_spaces();
  return found;
}

std::optional<UnfinishedGame> find_circle(const MatchSetup& setup, std::uint64_t first, std::uint64_t end,
                                          const EngineChoice& choice) {
  constexpr std::uint64_t kGamesPastTheFirst = 1'024;
  constexpr int kMostWatched = 8;
  if (!setup.edition->has_own_rules) return std::nullopt;
  const std::unique_ptr<Match> match = make_match(setup, choice);
  const std::uint64_t batch = match->scalar_reason().empty() ? 64 : 1;
  int watched = 0;
  for (std::vector<Outcome> outcomes; first < end; first += outcomes.size()) {
    if (choice.cancelled != nullptr && *choice.cancelled) break;
    outcomes.assign(std::min(batch, end - first), {});
    match->play(first, outcomes);
    for (std::uint64_t game = first; game < std::min(end, first + outcomes.size()); ++game) {
      if (!outcomes[game - first].unfinished) continue;
      if (UnfinishedGame found = watch_unfinished(setup, game, choice); found.is_circle) return found;
      if (++watched == kMostWatched) return std::nullopt;
      end = std::min(end, game + kGamesPastTheFirst);
    }
  }
  return std::nullopt;
}

}  // namespace lifesim
