#include <algorithm>

#include "tests/input/support.h"

namespace lifesim::input_test {
namespace {

std::string fault_after(const std::string& pointer, const std::string& value, const std::string& built_in = "") {
  return faults_in(
      edited(built_in.empty() ? small_classic() : edition_to_json(load_edition(built_in)), pointer, value));
}

Json small_with_spaces(int spaces, const std::string& kind) {
  Json json = small_classic();
  Json& board = json["board"];
  const Json end = board.back();
  board.erase(board.size() - 1);
  while (std::ssize(board) < spaces - 1) {
    board.push_back({{"id", "x" + std::to_string(board.size())}, {"kind", kind}, {"amount", 1'000'000'000}});
  }
  board.push_back(end);
  return json;
}

}  // namespace

TEST_SUITE("input") {
  TEST_CASE("an unknown word gets its nearest spelling") {
    check_says(fault_after("/titel", "\"x\""), {"my.json: titel: unknown key", "Did you mean 'title'?"});
    check_says(fault_after("/game", "\"clasic\""), {"my.json: game: unknown game", "Did you mean 'classic'?"});
    check_says(fault_after("/rules/spiner", "6"), {"my.json: rules.spiner", "Did you mean 'spinner'?"});
    check_says(fault_after("/rules/occupied", "\"shar\""), {"rules.occupied", "Did you mean 'share'?"});
    check_says(fault_after("/decks/tiles", "[]"), {"decks.tiles: unknown deck", "Did you mean 'tile'?"});
    check_says(fault_after("/board/4/amuont", "1"), {"board[4].amuont (id '3')", "Did you mean 'amount'?"});
    CHECK(fault_after("/board/4/kind", "\"colect\"") ==
          "my.json: board[4].kind (id '3'): unknown kind 'colect'. Did you mean 'collect'?");
    check_says(refusal([] { load_edition("clasic"); }), {"no built-in edition", "Did you mean 'classic'?"});
  }

  TEST_CASE("a missing key is named") {
    for (const std::string key : {"format", "game", "rules", "board"}) {
      check_says(fault_after("/" + key, ""), {"my.json: " + key, "'" + key + "' is missing"});
    }
    check_says(fault_after("/board/4/amount", ""), {"board[4].amount (id '3'): 'amount' is missing. Add it"});
    check_says(fault_after("/decks/tile/0/id", ""), {"decks.tile[0].id: 'id' is missing"});
    check_says(fault_after("/rules/loan", ""), {"rules.loan", "missing", "from 1 to"});
  }

  TEST_CASE("a key of another kind says so") {
    check_says(fault_after("/board/5/amount", "1"),
               {"board[5].amount (id '4'): a 'marry' space has no 'amount'", "collect"});
    check_says(fault_after("/board/4/career", "\"doctor\""), {"a 'collect' space has no 'career'", "pay"});
  }

  TEST_CASE("a value of the wrong type is named") {
    check_says(fault_after("/board/4/amount", "2.5"), {"board[4].amount", "2.5 is not a whole number"});
    check_says(fault_after("/board/4/amount", "\"5\""), {"not a number", "Remove the quotes"});
    check_says(fault_after("/board/4/amount", "-1"), {"-1 is negative", "from 0 to"});
    check_says(fault_after("/decks/career/0/degree", "1"), {"decks.career[0].degree (id 'doctor')", "true or false"});
    check_says(fault_after("/board/4/name", R"("a\u0000")"), {"board[4].name", "NUL"});
    check_says(fault_after("/board/4", "[]"), {"board[4]: a list is not an object"});
    check_says(fault_after("/board", "{}"), {"board: an object is not a list"});
    check_says(fault_after("/decks", "[]"), {"decks: a list is not an object"});
    check_says(fault_after("/provenance", "1"), {"provenance: 1 is not an object"});
    check_says(fault_after("/provenance/changes", "1"), {"provenance.changes", "Rename it"});
    check_says(faults_in(Json::array()), {"my.json", "not an edition"});
  }

  TEST_CASE("a newer format asks for an upgrade") {
    check_says(fault_after("/format", "2"), {"newer release", "Upgrade"});
  }

  TEST_CASE("faults in the routes are placed") {
    check_says(fault_after("/board/6/id", "\"3\""), {"board[6].id", "duplicate id '3'", "its own id"});
    check_says(fault_after("/board/6/next", "\"ned\""), {"board[6].next (id '5')", "Did you mean 'end'?"});
    check_says(fault_after("/board/6/next", "[\"2\", \"end\"]"), {"board[6] (id '5')", "loop"});
    check_says(fault_after("/board/3/next", "4"), {"board[4] (id '3')", "unreachable", "'next'"});
    check_says(fault_after("/board/1/next", ""), {"board[1] (id '1')", "leads to the start space 'career'"});
    check_says(fault_after("/board/6/kind", "\"marry\""), {"board[6].kind", "meets 'marry' twice"});
    check_says(fault_after("/board/6/kind", "\"retire\""), {"board[7].kind", "a second 'retire'"});
    check_says(fault_after("/board/0/next", "[\"red-2\", \"red-3\"]", "trouble"), {"board[0].next", "no forks"});
    check_says(fault_after("/board/0/kind", "\"plain\"", "trouble"), {"3 'entry' spaces for 4 players"});
  }

  TEST_CASE("faults in the decks are placed") {
    check_says(fault_after("/decks/career/1/count", "1"), {"decks.career", "too small", "Add cards"});
    check_says(fault_after("/decks/house", ""), {"decks.house", "0 cards for 2 players"});
    check_says(fault_after("/decks/tile/0/count", "0"), {"decks.tile: the deck is empty", "rules.estates_tiles"});
    check_says(fault_after("/decks/salary/1/id", "\"low\""), {"decks.salary[1].id", "duplicate id", "'count'"});
    check_says(fault_after("/rules/speeding_career", "\"docter\""),
               {"rules.speeding_career", "Did you mean 'doctor'?"});
    check_says(fault_after("/decks/raffle/0/numbers", "[11]", "spongebob"),
               {"raffle[0].numbers", "not on the spinner"});
    check_says(fault_after("/decks/raffle/0/numbers", "[1, 1]", "spongebob"), {"listed twice"});
    check_says(fault_after("/rules/tile_supply", "0", "spongebob"), {"rules.tile_supply", "Raise it"});
    check_says(fault_after("/rules/speedway", "[1]", "trouble"), {"rules.speedway", "spinner of 8"});
  }

  TEST_CASE("a route without a stop earns a warning") {
    CHECK(read_small().warnings.empty());
    const Edition edition = read_small(edited(small_classic(), "/board/5/kind", "\"plain\""));
    REQUIRE(edition.warnings.size() == 1);
    check_says(edition.warnings[0], {"my.json: board: a route has no 'marry' stop. Add one"});
  }

  TEST_CASE("each limit on a value is named") {
    for (const char* amount : {"1000000001", "4294967297", "18446744073709551615", "1e30"}) {
      check_says(fault_after("/board/4/amount", amount), {"board[4].amount", "limit of 1,000,000,000"});
    }
    check_says(fault_after("/rules/max_players", "7"), {"rules.max_players", "limit of 6"});
    check_says(fault_after("/rules/max_players", "5", "spongebob"), {"limit of 4"});
    check_says(fault_after("/rules/max_players", "5", "trouble"), {"limit of 4"});
    check_says(fault_after("/rules/spinner", "33"), {"rules.spinner", "limit of 32"});
    check_says(fault_after("/rules/graduate_offer", "9"), {"limit of 8"});
    check_says(fault_after("/rules/stocks", "33"), {"limit of 32"});
    check_says(fault_after("/rules/cars", "5", "trouble"), {"limit of 4"});
    check_says(fault_after("/rules/max_turns", "1000001", "trouble"), {"limit of 1,000,000"});
    check_says(fault_after("/rules/speedway/0", "-101", "trouble"), {"limit of -100"});
    check_says(fault_after("/decks/action/0/amount", "101", "trouble"), {"limit of 100 pegs"});
    check_says(fault_after("/rules/die", Json(std::vector<std::string>(256, "arrow")).dump(), "trouble"),
               {"limit of 255"});
    check_says(fault_after("/board/3/next", "[3, 4, 5, \"end\", 1]"), {"board[3].next", "limit of 4"});
    check_says(fault_after("/board/6/id", Json(std::string(201, 'x')).dump()), {"limit of 200 bytes"});
  }

  TEST_CASE("each limit on a size is named") {
    CHECK(fault_after("/decks/tile/0/count", "255").empty());
    check_says(fault_after("/decks/tile/0/count", "1e9"), {"decks.tile[0].count", "limit of 255"});
    check_says(fault_after("/decks/career/1/count", "255"), {"decks.career: 256 cards", "limit of 255"});
    CHECK(faults_in(small_with_spaces(4096, "collect")).empty());
    check_says(faults_in(small_with_spaces(4097, "collect")), {"my.json: board", "limit of 4,096 spaces"});
    check_says(faults_in(small_with_spaces(4096, "collect_per_spin")), {"limit of 10^13"});
  }

  TEST_CASE("every fault comes at once, duplicate keys included") {
    Json json = edited(edited(small_classic(), "/rules/loan", "0"), "/board/6/next", "\"nowhere\"");
    const Folder folder;
    const std::string path = folder.write("my.json", "{\"format\": 1," + json.dump().substr(1));
    const std::string message = refusal([&] { load_edition(path); });
    check_says(message, {"duplicate key 'format'", "rules.loan", "board[6].next"});
    CHECK(std::ranges::count(message, '\n') == 2);
  }

  TEST_CASE("a flood of faults and a long value are cut short") {
    Json json = small_with_spaces(1008, "colect");
    check_says(faults_in(json), {"board[7].kind", "999 more rows: 8-1006."});
    for (int row = 7; row < 1007; ++row) json["board"][row]["kind"] = "colect" + std::to_string(row);
    const std::string flood = faults_in(json);
    CHECK(std::ranges::count(flood, '\n') == 100);
    CHECK(flood.ends_with("and 900 more."));
    const std::string echo = fault_after("/board/4/kind", Json("\x1b" + std::string(100'000, 'x')).dump());
    CHECK(echo.size() < 600);
    CHECK(echo.find('\x1b') == std::string::npos);
  }
}

}  // namespace lifesim::input_test
