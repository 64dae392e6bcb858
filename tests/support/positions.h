// Typed positions on small boards that have every decision.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/input/positions/position_file.h"
#include "tests/support/small_editions.h"

namespace lifesim::test {

inline std::shared_ptr<const Edition> position_edition(const std::string& game) {
  if (game == "spongebob") {
    return std::make_shared<Edition>(small_edition(
        game, "plain>2|3 life career_choice change_jobs raffle adopt_pet pick_home rent pay_day expense rent",
        R"({"rules": {"occupied": "bump"}})"));
  }
  if (game == "classic") {
    return std::make_shared<Edition>(
        small_edition(game,
                      "plain job_search night_school:10 change_career trade_salary buy_house life>8|10 collect:60 "
                      "pay:12:doctor pay_day pay_unless_home:33 pay_unless_auto:6"));
  }
  return std::make_shared<Edition>(
      small_edition(game, "entry speedway baby card plain entry speedway plain plain plain"));
}

// `table` is the keys besides `players`, and the first player is to move.
inline std::shared_ptr<const Situation> typed_position(const std::shared_ptr<const Edition>& edition,
                                                       const std::string& decision, const std::string& players,
                                                       const std::string& table = "") {
  Json file{{"format", 1}, {"to_move", 1}, {"decision", decision}, {"players", Json::parse("[" + players + "]")}};
  file.update(Json::parse("{" + table + "}"));
  return read_position(file, "position.json", edition);
}

inline std::string options_in(const Situation& situation) {
  std::vector<std::string> options(situation.common().question.options);
  for (std::size_t option = 0; option < options.size(); ++option)
    options[option] = situation.option_text(static_cast<int>(option));
  return fmt::format("{}", fmt::join(options, ", "));
}

}  // namespace lifesim::test
