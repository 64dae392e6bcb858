// Classic and SpongeBob editions with random effects.
#pragma once

#include <cstring>

#include "tests/own/random_effects.h"

namespace lifesim::test {

class RandomVariants {
 public:
  RandomVariants(std::string game, std::uint64_t seed) : game_(std::move(game)), random_(seed) {}

  Edition edition() {
    Json file = RandomEffects(game_, random_(), false).edition();
    for (const std::string occasion : {"turn", "spin", "start", "pay_day", "retire", "end"}) {
      if (file.contains("on") && below(2) == 0) file["on"].erase(occasion);
    }
    if (below(3) > 0) file["rules"].erase("assets");
    // The built-in strategies read their rivals' worth.
    if (file["rules"].contains("assets") || file["rules"].contains("score")) file.erase("secret");
    if (!file["board"][0].contains("level") && below(4) > 0) file = on_built_in_board(file);
    file["board"][3]["effect"] = "collect events.worth";  // a column must be read
    for (Json& card : file["decks"]["events"]) {
      if (below(2) == 0) card["effect"] = narrow_effect();
    }
    return edition_from_json(file, "random");
  }

 private:
  int below(std::size_t count) { return static_cast<int>(random_() % count); }
  std::string one_of(const std::vector<std::string>& words) { return words[below(words.size())]; }

  // Here most moves are ordinary ones, which the lanes play along their rows.
  Json on_built_in_board(const Json& small) {
    Json file = edition_to_json(load_edition(game_));
    for (const char* key : {"counters", "shared", "values", "on"}) {
      if (small.contains(key)) file[key] = small[key];
    }
    file["decks"]["events"] = small["decks"]["events"];
    for (const char* key : {"occupied", "assets", "move"}) {
      if (small["rules"].contains(key)) file["rules"][key] = small["rules"][key];
    }
    if (game_ == "spongebob") file["rules"]["retiree_spin"] = below(3) > 0;
    if (below(8) == 0) file["rules"]["max_turns"] = 70 + below(60);
    // Effects name the spaces "1" to "14".
    std::string rows = file["board"].dump();
    for (std::size_t at = 0; (at = rows.find("main-", at)) != std::string::npos;) rows.erase(at, std::strlen("main-"));
    Json board = Json::parse(rows);
    const auto some_space = [&]() -> Json& { return board[below(board.size())]; };
    for (const Json& space : small["board"]) {
      for (const char* key : {"effect", "pass_effect", "leave_effect", "only_if", "open_if", "stop"}) {
        Json& row = some_space();
        const bool is_end = row["kind"] == "retire" || row["kind"].get<std::string>().starts_with("start");
        if (space.contains(key) && below(3) == 0 && (!is_end || key == std::string("effect"))) row[key] = space[key];
      }
    }
    for (int spaces = below(40); spaces > 0; --spaces) some_space()["effect"] = narrow_effect();
    file["board"] = board;
    return file;
  }

  std::string amount() {
    return one_of({"300", "90000", "-70", "100 * spin()", "7000 * roll(6) + 5", "50 * luck", "40 * number", "pot",
                   "20 * tiles", "cash / 7", "10 * rank", "30 * events.held + events.left", "events.worth",
                   "25 * rivals_working"});
  }

  // One that seldom keeps a game from ending.
  std::string narrow_effect() {
    const std::string effect = narrow_statement();
    if (below(5) == 0) return fmt::format("if {} > {} {{ {} }}", amount(), amount(), effect);
    if (below(5) == 0) return fmt::format("choose bet {{ no {{ }} yes {{ {} }} }}", effect);
    if (below(8) == 0) return fmt::format("choose whom: other in rivals {{ as other {{ {} }} }}", effect);
    return below(4) == 0 ? effect + "; " + narrow_statement() : effect;
  }

  std::string narrow_statement() {
    const std::string name = "w" + std::to_string(++names_);
    switch (below(8)) {
      case 0:
      case 1: return one_of({"pay ", "collect "}) + amount();
      case 2: return below(2) == 0 ? "pay " + amount() + " to each rival" : "collect " + amount() + " from each rival";
      case 3:
        return one_of({"luck += 1", "luck = spin()", "luck -= 2", "pot += 10", "pot = luck", "draw events",
                       "take events", "discard my events"});
      case 4:
        return one_of({"move 2", "move 7", "move -3", "move -9", "move spin() - 5", "go back 4", "spin again",
                       "end turn", "miss turn", "take branch 2"});
      case 5:
        return fmt::format(
            fmt::runtime(one_of({"for {0} in rivals {{ collect {0}.number + {0}.luck + {0}.tiles }}",
                                 "pick {0} in rivals by {0}.cash {{ {0}.luck += 1 }}",
                                 "pick {0} in my events {{ pick {0}r in rivals {{ give {0} to {0}r }} }}",
                                 "pick {0}r in rivals {{ for {0} in {0}r.events {{ discard {0} }} }}"})),
            name);
      case 6: return one_of({"take tile", "return tile", "degree = yes", "do life", "miss turn"});
      default:
        return game_ == "classic"
                   ? one_of({"take stock", "return stock", "take loan", "repay loan", "children += 1",
                             "auto_insured = no", "home_insured = yes", "do miss_turn", "do change_career",
                             "do trade_salary", "do spin_again_if_behind", "do taxes"})
                   : one_of({"do expense", "do raffle", "do rent", "do change_jobs", "do spin_again"});
    }
  }

  std::string game_;
  std::mt19937_64 random_;
  int names_ = 0;
};

}  // namespace lifesim::test
