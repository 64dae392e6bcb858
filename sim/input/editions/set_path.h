// Finds the places that a --set path names.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/input/editions/draft.h"
#include "sim/input/records/spellings.h"

namespace lifesim {

struct PathMatch {
  FieldSpec field;
  std::vector<Place> places;  // when there is none, `problem` and `fix` say why
  std::string problem;
  std::string fix;
};

// The rows of `edition` and their ids must stay as they are while this is in use.
class PathFinder {
 public:
  explicit PathFinder(const Edition& edition) : edition_(edition), spec_(reading_spec(edition)) {}

  const GameSpec& spec() const { return spec_; }

  PathMatch find(std::string_view path);

 private:
  struct Part {
    Fields fields;
    Spellings ids;
    std::map<std::string, int, std::less<>> row_by_id;
  };

  const Part& part_at(const Place& place);
  PathMatch find_in_section(const std::string& section, std::string_view key) const;
  PathMatch find_in_rows(Place place, std::string_view id_and_key);

  const Edition& edition_;
  GameSpec spec_;
  std::map<Place, Part, PlaceOrder> parts_;
  std::size_t ids_compared_ = 0;
};

// What a place holds, or else its default.
std::optional<Value> value_at(const EditionData& data, const Place& place, const FieldSpec& field);

}  // namespace lifesim
