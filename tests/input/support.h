// A small edition to break, and a folder to break it in.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <string>

#include "engine/core/errors.h"
#include "sim/input/editions/edition.h"

namespace lifesim::input_test {

class Folder {
 public:
  Folder() {
    std::string pattern = std::filesystem::temp_directory_path() / "lifesim-input-XXXXXX";
    REQUIRE(mkdtemp(pattern.data()) != nullptr);
    path_ = pattern;
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { std::filesystem::remove_all(path_); }

  const std::filesystem::path& path() const { return path_; }
  std::string write(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
  }

 private:
  std::filesystem::path path_;
};

// The message of the InputError that `action` throws; empty when it throws none.
template <class Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

inline void check_says(const std::string& message, std::initializer_list<std::string> parts) {
  for (const std::string& part : parts) {
    INFO("looking for: ", part, "\nin: ", message);
    CHECK(message.find(part) != std::string::npos);
  }
}

inline Json small_classic() {
  return Json::parse(R"({
    "format": 1, "game": "classic", "name": "small",
    "rules": {"max_players": 2, "spinner": 10, "start_cash": 10000, "college_loans": 2, "college_cash": 0,
      "loan": 20000, "loan_repayment": 25000, "graduate_offer": 3, "night_school_offer": 2, "auto_insurance": 10000,
      "stocks": 9, "stock_price": 50000, "stock_dividend": 10000, "speeding_fine": 5000, "estates_tiles": 1,
      "occupied": "bump", "career_change": "optional", "tile_shortage": "steal", "house_resale_percent": 0},
    "board": [
      {"id": "college", "kind": "start_college"},
      {"id": "1", "kind": "job_search", "next": ["2"]},
      {"id": "career", "kind": "start_career"},
      {"id": "2", "kind": "pay_day", "next": ["3", "4"]},
      {"id": "3", "kind": "collect", "amount": 20000, "name": "café"},
      {"id": "4", "kind": "marry"},
      {"id": "5", "kind": "buy_house"},
      {"id": "end", "kind": "retire"}],
    "decks": {
      "career": [{"id": "doctor", "degree": true}, {"id": "artist", "count": 2}],
      "salary": [{"id": "low", "salary": 25, "tax": 5}, {"id": "v1.5", "salary": 1000, "tax": 15}],
      "house": [{"id": "hut", "price": 100, "insurance": 10, "count": 2}],
      "tile": [{"id": "medal", "value": 50, "count": 3}]}})");
}

inline Edition read_small(const Json& json = small_classic()) { return edition_from_json(json, "my.json"); }

inline std::string faults_in(const Json& json) {
  return refusal([&] { read_small(json); });
}

// `json` with the JSON text `value` at `pointer`, or without that key when the text is empty.
inline Json edited(Json json, const std::string& pointer, const std::string& value) {
  if (value.empty()) return json.patch(Json::array({{{"op", "remove"}, {"path", pointer}}}));
  json[Json::json_pointer(pointer)] = Json::parse(value);
  return json;
}

}  // namespace lifesim::input_test
