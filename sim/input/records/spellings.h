// Matches text to the ids of an edition when the two differ only in Unicode normal form.
#pragma once

#include <map>
#include <set>
#include <string>

#include "engine/core/edition_data.h"

namespace lifesim {

// References are respelt and ids never are, because ids are part of an edition's hash.
class Spellings {
 public:
  // False when an earlier spelling differs from this one only in normal form.
  bool add(const std::string& spelling);
  void add_all(const std::vector<Record>& rows, std::string_view key);

  // The known spelling of the text, or else the text itself.
  std::string of(const std::string& text) const;
  // Does that to a text, or to each text of a list.
  void respell(Value& value) const;

 private:
  std::set<std::string> exact_;
  std::map<std::string, std::string> by_normal_form_;
};

}  // namespace lifesim
