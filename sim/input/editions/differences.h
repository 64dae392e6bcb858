// Where two editions of one game differ.
#pragma once

#include <optional>

#include "sim/games/edition.h"

namespace lifesim {

// One thing, as it stands in each of two editions.
struct Counterparts {
  enum class Thing { value, row, order, own_deck };

  Thing thing = Thing::value;
  std::string path;  // as --set writes it
  Place place;       // in the second edition, unless it is a row that only the first has
  FieldSpec field;   // of a value
  // A row is true where it is present, an order where it is the first edition's, and a deck is its number of cards.
  std::optional<Value> first;
  std::optional<Value> second;

  // The words on a space or card, which change no game.
  bool is_label() const { return place.row >= 0 && place.key == "name"; }
};

// All that either edition has, alike or not: the rules, own rules, board and decks. Rows are paired by their ids.
std::vector<Counterparts> counterparts(const Edition& first, const Edition& second);

// The `next` of a space that has none.
Value row_below(const EditionData& data, int row);

// An exported edition keeps the built-in one's name and provenance, which stop being true once it is edited.
// When `copy` still has the name, title or note of `built_in`, and differs from it in ways that its provenance does not
// list, this lists them and marks each borrowed label as edited. A stand-in stays a stand-in.
void mark_if_edited(Edition& copy, const Edition& built_in);

}  // namespace lifesim
