#include "sim/analysis/estimates/detail_results.h"

#include <fmt/format.h>

#include "sim/analysis/estimates/arm_means.h"
#include "strategies/play_out.h"

namespace lifesim {
namespace {

// A total too large for a JSON integer is written as text.
Json exact_total(Int128 total) {
  const auto narrow = static_cast<std::int64_t>(total);
  return narrow == total ? Json(narrow) : Json(fmt::format("{}", total));
}

class DetailWriter {
 public:
  DetailWriter(const Edition& edition, const DetailLayout& layout, const Tally& tally, double alpha)
      : edition_(edition), layout_(layout), counts_(tally.arms.front().detail), games_(tally.games), estimate_{alpha} {}

  Json money() const {
    Json sources = Json::array();
    for (int source = 0; source < static_cast<int>(edition_.spec->sources.size()); ++source) {
      Json players = Json::array();
      for (int player = 0; player < layout_.players(); ++player) {
        const std::size_t counter = layout_.money(player, source);
        players.push_back({{"per_game", per_game(counter)}, {"total", exact_total(counts_[counter].sum)}});
      }
      sources.push_back({{"source", edition_.spec->sources[source]}, {"players", std::move(players)}});
    }
    return sources;
  }

  Json landings() const {
    Json spaces = Json::array();
    for (const Record& space : edition_.data.board) {
      const std::size_t counter = layout_.landings(static_cast<int>(spaces.size()));
      spaces.push_back({{"id", space.id()}, {"kind", space.text("kind")}, {"per_game", per_game(counter)}});
    }
    return spaces;
  }

  Json cards() const {
    Json cards = Json::array();
    for (int deck = 0; deck < static_cast<int>(edition_.spec->decks.size()); ++deck) {
      const DeckSpec& spec = edition_.spec->decks[deck];
      const std::vector<Record>& rows = edition_.data.deck(spec.name);
      bool can_be_held = spec.held;
      for (int row = 0; row < static_cast<int>(rows.size()); ++row)
        can_be_held |= counts_[layout_.held(deck, row)].sum > 0;
      for (int row = 0; row < static_cast<int>(rows.size()); ++row) {
        Json card{{"deck", spec.name}, {"id", rows[row].id()}, {"name", rows[row].label()}};
        if (can_be_held) card["held"] = estimate_.share(mean_of(counts_[layout_.held(deck, row)], games_));
        if (!spec.held) card["drawn"] = per_game(layout_.drawn(deck, row));
        cards.push_back(std::move(card));
      }
    }
    return cards;
  }

  // An option that is a space is listed only if it was offered. Those go last, so that the others keep their indices.
  Json options() const {
    const std::vector<std::string> spaces = ids_of(edition_.data.board);
    Json options = Json::array();
    for (const bool are_spaces : {false, true}) {
      for (int decision = 0; decision < static_cast<int>(edition_.spec->decisions.size()); ++decision) {
        const std::vector<std::string>& groups = layout_.option_groups(decision);
        if ((groups == spaces) != are_spaces) continue;
        for (int group = 0; group < static_cast<int>(groups.size()); ++group)
          add_option(options, decision, group, are_spaces);
      }
    }
    return options;
  }

  Json lead() const {
    Json stages = Json::array();
    for (int stage = 0; stage < layout_.stages(); ++stage) {
      const Moments& reached = counts_[layout_.stage(stage, DetailLayout::kReached)];
      if (reached.sum <= 0 && games_ > 0) break;  // with no games, every key is shown
      const auto given_reached = [&](std::size_t counter, int unit) {
        return mean_of(counts_[counter], static_cast<std::uint64_t>(reached.sum), unit);
      };
      Json players = Json::array();
      for (int player = 0; player < layout_.players(); ++player) {
        players.push_back({{"leads", estimate_.share(given_reached(layout_.leads(stage, player), kWholeWin))},
                           {"standing", estimate_.mean(given_reached(layout_.standing(stage, player), 1))}});
      }
      const Mean leader_wins = given_reached(layout_.stage(stage, DetailLayout::kLeaderWins), kWholeWin * kWholeWin);
      stages.push_back({{"round", (stage + 1) * layout_.rounds_per_stage()},
                        {"reached", estimate_.share(mean_of(reached, games_))},
                        {"leader_wins", estimate_.share(leader_wins)},
                        {"players", std::move(players)}});
    }
    return stages;
  }

  Json rules() const {
    Json rules = Json::array();
    const std::vector<BranchSpec>& branches = edition_.spec->branches;
    for (int branch = 0; branch < std::ssize(branches) && layout_.ran(branch) < counts_.size(); ++branch) {
      const auto games = static_cast<std::uint64_t>(counts_[layout_.games_of_branches()].sum);
      if (games == 0 && games_ > 0) break;
      rules.push_back(
          {{"place", branches[branch].place}, {"ran", estimate_.mean(mean_of(counts_[layout_.ran(branch)], games))}});
    }
    return rules;
  }

 private:
  Json per_game(std::size_t counter) const { return estimate_.mean(mean_of(counts_[counter], games_)); }

  void add_option(Json& options, int decision, int group, bool only_if_offered) const {
    const auto counted = [&](int player, DetailLayout::OptionCounter counter) -> const Moments& {
      return counts_[layout_.option(player, decision, group, counter)];
    };
    bool ever_offered = false;
    for (int player = 0; player < layout_.players(); ++player)
      ever_offered |= counted(player, DetailLayout::kOffered).sum > 0;
    if (only_if_offered && !ever_offered) return;
    Json players = Json::array();
    for (int player = 0; player < layout_.players(); ++player) {
      const Moments& offered = counted(player, DetailLayout::kOffered);
      const Mean taken =
          ratio_of(counted(player, DetailLayout::kTaken), counted(player, DetailLayout::kPassed), offered, games_);
      players.push_back({{"offered", estimate_.mean(mean_of(offered, games_))}, {"taken", estimate_.share(taken)}});
    }
    options.push_back({{"decision", edition_.spec->decisions[decision].name},
                       {"option", layout_.option_groups(decision)[group]},
                       {"players", std::move(players)}});
  }

  const Edition& edition_;
  const DetailLayout& layout_;
  const std::vector<Moments>& counts_;
  std::uint64_t games_;
  Estimator estimate_;
};

}  // namespace

Json detail_results(const Edition& edition, const DetailLayout& layout, const Tally& tally, double alpha) {
  const DetailWriter writer(edition, layout, tally, alpha);
  Json detail{{"money", writer.money()},
              {"landings", writer.landings()},
              {"cards", writer.cards()},
              {"options", writer.options()},
              {"lead", writer.lead()}};
  if (Json rules = writer.rules(); !rules.empty()) detail["rules"] = std::move(rules);
  return detail;
}

}  // namespace lifesim
