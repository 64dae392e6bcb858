// Boards whose answers are known exactly, and a way to run a command's study on them.
#pragma once

#include <doctest/doctest.h>

#include <map>

#include "sim/analysis/estimates/arm_means.h"
#include "sim/commands/setup/study.h"
#include "sim/stats/intervals.h"
#include "tests/input/support.h"

namespace lifesim::studies_test {

using Chances = std::map<Money, double>;

// A classic game in which nothing happens but what the board says, and players never meet.
inline Json lonely_game(int spinner, Money college_cash, const Json& board) {
  Json edition = input_test::small_classic();
  edition["rules"].update({{"spinner", spinner},
                           {"start_cash", 10'000},
                           {"college_loans", 0},
                           {"college_cash", college_cash},
                           {"stocks", 0},
                           {"estates_tiles", 0},
                           {"occupied", "share"},
                           {"max_players", 2}});
  edition["board"] = board;
  edition["decks"]["tile"] = Json::parse(R"([{"id": "worthless", "value": 0}])");
  return edition;
}

inline Json collect_space(const std::string& id, Money amount) {
  return {{"id", id}, {"kind", "collect"}, {"amount", amount}};
}

// The chance of each sum collected on the way down a row of spaces, from `steps` short of the first.
inline Chances sums_collected(const std::vector<Money>& amounts, int spinner, int from = -1) {
  Chances sums;
  for (int to = from + 1; to <= from + spinner; ++to) {
    const bool retires = to >= static_cast<int>(amounts.size());
    for (const auto& [later, chance] : retires ? Chances{{0, 1.0}} : sums_collected(amounts, spinner, to)) {
      sums[later + (retires ? 0 : amounts[to])] += chance / spinner;
    }
  }
  return sums;
}

inline double share_against(const Chances& own, Money head_start, const Chances& rival) {
  double share = 0;
  for (const auto& [mine, my_chance] : own) {
    for (const auto& [theirs, their_chance] : rival) {
      share += my_chance * their_chance * (mine + head_start > theirs ? 1 : (mine + head_start == theirs ? 0.5 : 0));
    }
  }
  return share;
}

// Both routes run down one row of windfalls, and college starts 100 ahead.
struct WindfallRace {
  static constexpr int kSpinner = 3;
  static constexpr Money kHeadStart = 100;
  const std::vector<Money> amounts{100, 0, 300, 200, 0, 500};
  const Chances sums = sums_collected(amounts, kSpinner);
  const double college_share = share_against(sums, kHeadStart, sums);
  input_test::Folder folder;
  const std::string file = folder.write("race.json", lonely_game(kSpinner, kHeadStart, board()).dump());

  Json board() const {
    Json rows = Json::parse(
        R"([{"id": "college", "kind": "start_college", "next": "0"}, {"id": "career", "kind": "start_career"}])");
    for (std::size_t index = 0; index < amounts.size(); ++index)
      rows.push_back(collect_space(std::to_string(index), amounts[index]));
    rows.push_back({{"id", "end"}, {"kind", "retire"}});
    return rows;
  }

  double career_score() const {
    double mean = 10'000;
    for (const auto& [sum, chance] : sums) mean += static_cast<double>(sum) * chance;
    return mean;
  }
};

inline Options options_of(const std::map<std::string, std::string>& words) {
  Options options;
  for (const auto& [name, word] : words) options.values[name] = {word};
  return options;
}

inline Json results_of(const Study& study, int threads = 1) {
  return study.conclude(Runner({threads}).run(study.jobs), kUsualAlpha);
}

inline Json results_of(const Task& task, int threads = 1) {
  Runner runner({threads});
  return task.work(runner);
}

inline bool holds(const Json& estimate, double truth) { return estimate["low"] <= truth && truth <= estimate["high"]; }

}  // namespace lifesim::studies_test
