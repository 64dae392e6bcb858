#include "tests/input/support.h"

namespace lifesim::input_test {
namespace {

Edition loaded_from_file(const Json& json) { return load_edition(Folder().write("copy.json", json.dump())); }

Json export_of(const char* name) { return edition_to_json(load_edition(name)); }

}  // namespace

TEST_SUITE("input") {
  TEST_CASE("an edited export says so, and lists its edits") {
    Json json = edited(export_of("classic"), "/decks/tile/0/value", "1");
    json["decks"]["tile"].erase(1);
    const Edition copy = loaded_from_file(json);
    CHECK(copy.name == "classic (edited)");
    CHECK(copy.title.ends_with("(edited)"));
    CHECK(copy.provenance["cards"] == "transcribed, then edited");
    CHECK(copy.provenance["board"] == "transcribed");
    CHECK(copy.provenance["changes"] == Json::parse(R"([{"path": "decks.tile.tile-50k.value", "from": 50000, "to": 1},
      {"path": "decks.tile.tile-100k", "from": "present", "to": "absent"}])"));

    const Json again = edition_to_json(copy);
    CHECK(edition_to_json(loaded_from_file(again)) == again);
    CHECK(loaded_from_file(edited(again, "/rules/loan", "7")).provenance["changes"].size() == 3);
    CHECK(edition_from_json(json, "result.json").name == "classic");
  }

  TEST_CASE("an edit is seen in the order of rows, under a new name, and where it undoes a listed change") {
    Json json = edited(export_of("classic"), "/name", "\"mine\"");
    std::swap(json["board"][5], json["board"][6]);
    CHECK(loaded_from_file(json).name == "mine");
    CHECK(loaded_from_file(json).provenance["board"] == "transcribed, then edited");
    const Json changed = edition_to_json(load_edition("classic", {"rules.spinner=12"}));
    CHECK(loaded_from_file(edited(changed, "/rules/spinner", "10")).provenance["changes"][1]["from"] == 12);
  }

  TEST_CASE("an edited stand-in is still a stand-in") {
    const Edition copy = loaded_from_file(edited(export_of("spongebob"), "/decks/pet/0/fee", "1"));
    CHECK(copy.name == "spongebob (edited)");
    CHECK(stand_ins(copy.provenance) == "board and cards");
  }

  TEST_CASE("labels of the user's own stay, as do those of a copy that plays the same") {
    Json own = edited(export_of("classic"), "/decks/tile/0/value", "1");
    own["name"] = "mine";
    own["title"] = own["provenance"]["note"] = "From my box";
    CHECK(edition_to_json(loaded_from_file(own)) == own);
    Json same = edited(export_of("classic"), "/decks/career/0/count", "1");
    same["board"][5]["name"] = "new words";
    same["board"][5]["next"] = same["board"][6]["id"];
    CHECK(loaded_from_file(same).name == "classic");
  }
}

}  // namespace lifesim::input_test
