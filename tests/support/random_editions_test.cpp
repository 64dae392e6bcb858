#include "tests/support/random_editions.h"

#include <doctest/doctest.h>

#include <set>

#include "sim/games/specs.h"

namespace lifesim::test {

TEST_CASE("random editions are valid, repeatable, and reach every kind, switch and size of fork") {
  for (const GameSpec* spec : game_specs()) {
    if (spec->needs_own_rules) continue;  // see tests/own/random_effects.h
    std::set<std::string> words;
    std::set<std::size_t> branches;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
      const Edition edition = random_edition(spec->name, seed);
      for (const Record& row : edition.data.board) {
        words.insert(row.text("kind"));
        branches.insert(row.texts("next").size());
      }
      for (const FieldSpec& rule : spec->rules) {
        words.insert(edition.data.rules.text(rule.name));
        for (const std::string& word : edition.data.rules.texts(rule.name)) words.insert(word);
      }
    }
    for (const KindSpec& kind : spec->kinds) CHECK(words.contains(std::string(kind.name)));
    for (const FieldSpec& rule : spec->rules) {
      for (const std::string& choice : rule.choices) CHECK(words.contains(choice));
    }
    CHECK(*branches.rbegin() == (spec->loop ? 1 : kMaxBranches));
    CHECK(random_edition_json(spec->name, 7) == random_edition_json(spec->name, 7));
  }
}

}  // namespace lifesim::test
