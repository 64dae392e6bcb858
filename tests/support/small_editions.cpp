#include "tests/support/small_editions.h"

#include <sstream>
#include <vector>

namespace lifesim::test {
namespace {

constexpr const char* kSmallSpongebob = R"({
  "rules": {"max_players": 3, "spinner": 6, "start_cash": 500, "ticket_price": 100, "tile_value": 10, "tile_supply": 50,
            "cards_offered": 2, "occupied": "share", "shortfall": "pay_what_you_have", "retiree_spin": false},
  "decks": {
    "career": [{"id": "cook", "salary": 100}, {"id": "clerk", "salary": 200}, {"id": "guard", "salary": 300},
               {"id": "doctor", "salary": 900, "degree": true}],
    "pet": [{"id": "clam", "fee": 70}, {"id": "worm", "fee": 30}, {"id": "snail", "fee": 30}],
    "home": [{"id": "ship", "rent": 80, "value": 1000}, {"id": "rock", "rent": 40, "value": 300},
             {"id": "cave", "rent": 40, "value": 200}],
    "life": [{"id": "one", "tiles": 1}, {"id": "two", "tiles": 2}, {"id": "three", "tiles": 3}],
    "expense": [{"id": "small", "amount": 200}, {"id": "large", "amount": 600}],
    "raffle": [{"id": "even", "prize": 200, "numbers": [2, 4, 6]}, {"id": "ace", "prize": 601, "numbers": [1]}]}})";

constexpr const char* kSmallClassic = R"({
  "rules": {"max_players": 3, "spinner": 6, "start_cash": 100, "college_loans": 2, "college_cash": 0, "loan": 20,
            "loan_repayment": 25, "graduate_offer": 2, "night_school_offer": 2, "auto_insurance": 10, "stocks": 3,
            "stock_price": 50, "stock_dividend": 7, "speeding_fine": 5, "speeding_career": "officer",
            "estates_tiles": 0, "occupied": "share", "career_change": "optional", "tile_shortage": "steal",
            "house_resale_percent": 0},
  "decks": {
    "career": [{"id": "artist"}, {"id": "athlete"}, {"id": "officer"}, {"id": "doctor", "degree": true}],
    "salary": [{"id": "s20", "salary": 20, "tax": 2}, {"id": "s30", "salary": 30, "tax": 3},
               {"id": "s40", "salary": 40, "tax": 4}, {"id": "s50", "salary": 50, "tax": 5}],
    "house": [{"id": "hut", "price": 55, "insurance": 11}, {"id": "villa", "price": 200, "insurance": 40},
              {"id": "tower", "price": 300, "insurance": 60}],
    "tile": [{"id": "gold", "value": 1000}, {"id": "silver", "value": 2000}, {"id": "bronze", "value": 4000}]}})";

constexpr const char* kSmallTrouble = R"({
  "rules": {"max_players": 2, "spinner": 6, "die": ["arrow", "double", "u_turn", "switch"], "cars": 2,
            "pegs_needed": 3, "baby_pass": 1, "baby_land": 2, "speedway": [-2, -1, 0, 1, 2, 3], "max_turns": 100},
  "decks": {"action": [{"id": "gain", "effect": "pegs", "amount": 2}]}})";

std::vector<std::string> parts_of(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) {
    if (!part.empty()) parts.push_back(part);
  }
  return parts;
}

Json row_of(const std::string& word, int id) {
  const std::vector<std::string> halves = parts_of(word, '>');
  const std::vector<std::string> fields = parts_of(halves[0], ':');
  Json row{{"id", std::to_string(id)}, {"kind", fields[0]}};
  if (fields.size() > 1 && fields[1] != "-") row["amount"] = std::stoll(fields[1]);
  if (fields.size() > 2) row["career"] = fields[2];
  if (halves.size() > 1) row["next"] = parts_of(halves[1], '|');
  return row;
}

}  // namespace

Json small_edition_json(const std::string& game, const std::string& spaces, const std::string& patch) {
  const bool track = game != "trouble";
  Json file = Json::parse(game == "spongebob" ? kSmallSpongebob : track ? kSmallClassic : kSmallTrouble);
  file.update({{"format", 1}, {"game", game}, {"name", "small"}});
  if (track) {
    file["board"] = Json::parse(R"([{"id": "college", "kind": "start_college", "next": ["1"]},
                                    {"id": "career", "kind": "start_career"}])");
  }
  int id = 0;
  for (const std::string& word : parts_of(spaces, ' ')) file["board"].push_back(row_of(word, ++id));
  if (track) file["board"].push_back({{"id", "end"}, {"kind", "retire"}});
  file.merge_patch(Json::parse(patch));
  return file;
}

Edition small_edition(const std::string& game, const std::string& spaces, const std::string& patch) {
  return edition_from_json(small_edition_json(game, spaces, patch), "small.json");
}

std::string repeated(const std::string& word, int times) {
  std::string words;
  for (int time = 0; time < times; ++time) words += word + " ";
  return words;
}

}  // namespace lifesim::test
