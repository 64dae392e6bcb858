#include "sim/input/editions/edition_export.h"
#include "sim/input/editions/edition_hash.h"
#include "sim/input/json/json_file.h"
#include "sim/input/json/json_text.h"
#include "tests/input/support.h"

namespace lifesim::input_test {
namespace {

void check_round_trips(const Edition& edition) {
  const Folder folder;
  for (const auto& [name, text] : edition_sheets(edition)) folder.write(name, text);
  const Json json = edition_to_json(edition);
  for (const Edition& copy : {load_edition(folder.path()), edition_from_json(parse_json(json_text(json), "f"), "f")}) {
    CHECK(copy.hash == edition.hash);
    CHECK(copy.provenance == edition.provenance);
    CHECK(copy.title == edition.title);
    CHECK(edition_to_json(copy) == json);
  }
}

}  // namespace

TEST_SUITE("input") {
  TEST_CASE("the canonical form and its hash are pinned") {
    const Edition edition = read_small(Json::parse(R"({"format": 1, "game": "trouble",
      "rules": {"max_players": 1, "spinner": 2, "die": ["arrow", "double"], "cars": 1, "pegs_needed": 0, "baby_pass": 1,
                "baby_land": 2, "speedway": [-1, 1], "max_turns": 9},
      "board": [{"id": "a", "kind": "entry", "name": "home"}, {"id": "b", "kind": "card", "next": "a"}],
      "decks": {"action": [{"id": "go", "effect": "move", "amount": 3, "count": 2}]}})"));
    CHECK(canonical_form(*edition.spec, edition.data) ==
          "trouble\n"
          "rules baby_land=2 baby_pass=1 cars=1 die=5:arrow|6:double max_players=1 max_turns=9 pegs_needed=0 "
          "speedway=-1|1 spinner=2\n"
          "board id=1:a kind=5:entry\n"
          "board id=1:b kind=4:card\n"
          "decks.action amount=3 count=2 effect=4:move id=2:go\n");
    CHECK(edition.hash == "3889e958a42a9917");
  }

  TEST_CASE("spelling, defaults and descriptions leave the hash alone") {
    const std::vector<std::pair<std::string, std::string>> edits = {{"/board/4/amount", "20000.0"},
                                                                    {"/board/4/amount", "2e4"},
                                                                    {"/board/4/id", "3"},
                                                                    {"/board/3/next", "[3, 4]"},
                                                                    {"/board/1/next", "2"},
                                                                    {"/board/4/next", "[\"4\"]"},
                                                                    {"/board/4/next", "[]"},
                                                                    {"/board/4/name", "null"},
                                                                    {"/decks/career/0/count", "1"},
                                                                    {"/decks/career/1/degree", "false"},
                                                                    {"/name", ""},
                                                                    {"/title", "\"Mine\""},
                                                                    {"/provenance", "{\"by\": [\"me\"]}"},
                                                                    {"/$schema", "\"edition.schema.json\""}};
    const std::string hash = read_small().hash;
    for (const auto& [pointer, value] : edits) CHECK(read_small(edited(small_classic(), pointer, value)).hash == hash);
    CHECK(read_small(Json::parse(nlohmann::json::parse(small_classic().dump()).dump())).hash == hash);  // keys sorted
  }

  TEST_CASE("whatever changes play changes the hash") {
    for (const char* change : {"rules.loan=1", "board.3.amount=1", "board.2.next=4|3", "decks.career.doctor.count=0"}) {
      CHECK(change_edition(read_small(), {change}).hash != read_small().hash);
    }
  }

  TEST_CASE("the name defaults to the file's or the folder's") {
    const Folder folder;
    const std::string text = edited(small_classic(), "/name", "").dump();
    CHECK(load_edition(folder.write("mine.json", text)).title == "mine");
    folder.write("attic/edition.json", text);
    CHECK(load_edition("attic/", {}, folder.path()).name == "attic");
  }

  TEST_CASE("stand-ins are read from the provenance") {
    CHECK(stand_ins(load_edition("spongebob").provenance) == "board and cards");
    CHECK(stand_ins(load_edition("classic").provenance).empty());
    CHECK(stand_ins({{"board", "stand-in"}, {"cards", 1}}) == "board");
    CHECK(stand_ins({{"cards", "stand-in"}}) == "cards");
    CHECK(stand_ins(nullptr).empty());
  }

  TEST_CASE("each built-in edition survives export") {
    for (const char* name : {"spongebob", "classic", "trouble"}) {
      CHECK(load_edition(name).warnings.empty());
      check_round_trips(load_edition(name));
      check_round_trips(load_edition(name, {"rules.max_players=2"}));
    }
    check_round_trips(load_edition("spongebob", {"decks.raffle.raffle-1.numbers=|", "decks.pet.wormy.count=0"}));
  }

  TEST_CASE("awkward names and ids survive export") {
    for (const char* text : {"a,b",
                             "a;b",
                             "\"hi\" there",
                             "two\nlines",
                             "two\r\nlines",
                             "a|b",
                             "a\\|b\\",
                             "=1+1",
                             "'=1+1",
                             "-5",
                             "@x",
                             "'",
                             "'tis",
                             " padded ",
                             " ",
                             "tail '",
                             "\ttab\t",
                             "\u00a0x\u00a0",
                             "Зебу 玉鐸",
                             "007",
                             "4.0",
                             "TRUE",
                             "id",
                             "*",
                             "sep=;",
                             "|"}) {
      CAPTURE(text);
      Json json = small_classic();
      json["board"][4]["id"] = json["board"][4]["name"] = json["board"][3]["next"][0] = text;
      json["decks"]["career"][0]["id"] = json["rules"]["speeding_career"] = text;
      check_round_trips(read_small(json));
    }
  }

  TEST_CASE("a card that looks like a footer survives export") {
    for (const auto& [deck, cards] : {
             std::pair("career", R"([{"id": "a", "count": 2}, {"id": "Wanted: a pilot"}, {"id": "#N/A"}])"),
             std::pair("tile", R"([{"id": "low", "value": 1}, {"id": "high", "value": 3}, {"id": "average", "value": 2},
                                   {"id": "total", "value": 6}])"),
         }) {
      const Edition edition = read_small(edited(small_classic(), std::string("/decks/") + deck, cards));
      const Folder folder;
      for (const auto& [name, text] : edition_sheets(edition)) folder.write(name, text);
      CHECK(load_edition(folder.path()).hash == edition.hash);
      CHECK(load_edition(folder.write("book.xlsx", edition_workbook(edition))).hash == edition.hash);
    }
  }

  TEST_CASE("an exported sheet holds no formula") {
    const auto files = edition_sheets(change_edition(read_small(), {"decks.tile.medal.name==1+1"}));
    CHECK(files.back() == std::pair<std::string, std::string>("tile.csv", "id,value,count,name\nmedal,50,3,'=1+1\n"));
  }

  TEST_CASE("an edition inside another file names no files") {
    check_says(faults_in(edited(small_classic(), "/board", "\"board.csv\"")), {"my.json: board", "Write the rows out"});
    check_says(faults_in({{"format", 1}, {"extends", "other.json"}}), {"only a built-in edition"});
  }

  TEST_CASE("the published schema is current") {
    if (std::getenv("LIFESIM_WRITE_GOLDEN") != nullptr) {
      std::ofstream(LIFESIM_SOURCE_DIR "/docs/edition.schema.json") << json_text(edition_schema());
    }
    CHECK(read_file(LIFESIM_SOURCE_DIR "/docs/edition.schema.json") == json_text(edition_schema()));
  }
}

}  // namespace lifesim::input_test
