#include "sim/text/unicode.h"
#include "sim/text/utf8.h"
#include "tests/input/support.h"
#include "tests/support/positions.h"

namespace lifesim::input_test {
namespace {

const std::string kComposed = "caf\u00e9";
const std::string kDecomposed = "cafe\u0301";

// The options when the first player of a SpongeBob game is offered two pets.
std::string pets_on_offer(const std::string& offer, const std::vector<std::string>& changes = {}) {
  const auto edition = std::make_shared<const Edition>(load_edition("spongebob", changes));
  const auto stop =
      std::ranges::find_if(edition->data.board, [](const Record& row) { return row.text("kind") == "adopt_pet"; });
  const Json player{{"space", stop->id()}, {"cash", 0}, {"career", "Fry Cook"}};
  return test::options_in(*test::typed_position(edition, "pet", player.dump(), "\"offer\": " + offer));
}

}  // namespace

TEST_SUITE("input") {
  TEST_CASE("a reference matches an id in another normal form") {
    Json json = small_classic();
    json["board"][4]["id"] = json["decks"]["career"][0]["id"] = kDecomposed;
    json["board"][3]["next"][0] = json["rules"]["speeding_career"] = kDecomposed;
    const Edition alike = read_small(json);
    CHECK(alike.data.board[4].id() == kDecomposed);
    json["board"][3]["next"][0] = json["rules"]["speeding_career"] = kComposed;
    CHECK(read_small(json).hash == alike.hash);
    CHECK(change_edition(alike, {"board." + kComposed + ".amount=7"}).data.board[4].number("amount") == 7);
  }

  TEST_CASE("two ids that differ only in normal form stay apart, with a warning") {
    Json json = small_classic();
    json["board"][4]["id"] = json["board"][3]["next"][0] = kDecomposed;
    json["board"][5]["id"] = json["board"][3]["next"][1] = kComposed;
    const Edition edition = read_small(json);
    CHECK(edition.data.board[3].texts("next") == std::vector{kDecomposed, kComposed});
    check_says(edition.warnings.at(0), {"board[5].id", "looks the same"});
  }

  TEST_CASE("a position takes a card's name") {
    CHECK(pets_on_offer(R"(["Giant Clam", "SNAIL"])") == pets_on_offer(R"(["giant-clam", "snail"])"));
    const std::vector<std::string> renamed{"decks.pet.snail.name=" + kDecomposed};
    CHECK(pets_on_offer("[\"wormy\", \"" + kComposed + "\"]", renamed) ==
          pets_on_offer(R"(["wormy", "snail"])", renamed));
    check_says(refusal([] {
                 pets_on_offer(R"(["Gary", "wormy"])", {"decks.pet.snail.name=Gary", "decks.pet.birdy.name=Gary"});
               }),
               {"Several have that name", "birdy, snail"});
  }

  TEST_CASE("bad UTF-8 is known, and joined letters are measured as a terminal shows them") {
    for (const char* bad : {"\xc0\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "a\xe2\x82", "\x80"})
      CHECK_FALSE(is_utf8(bad));
    CHECK(is_utf8("\U0001F3B2"));
    CHECK(display_width("\u1112\u1161\u11ab") == 2);
    CHECK(display_width("\u0915\u093e") == 2);
  }
}

}  // namespace lifesim::input_test
