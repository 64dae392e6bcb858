// The envelope that every result shares.
#pragma once

#include <filesystem>

#include "sim/input/json/json_reader.h"

namespace lifesim {

inline constexpr int kResultFormat = 1;

struct Answer {
  Json setup;
  Json results;
  bool partial = false;
  Json shard;             // null unless the result is one part of several
  bool is_empty = false;  // the run was stopped before it had found anything
};

Json make_result(std::string_view kind, Answer answer, Json run);

// Adds to a result's `run` those that it lacks.
void add_warnings(Json& run, const std::vector<std::string>& warnings);

// As read_json, with the higher limit on size that a result has.
Json read_result_or_json(const std::filesystem::path& path);

class SavedResult {
 public:
  // Refuses what is not a result, or is from a newer release.
  SavedResult(Json json, std::string file);
  explicit SavedResult(const std::filesystem::path& path);

  JsonReader reader() const { return {json_, file_}; }
  const Json& json() const { return json_; }
  const std::string& file() const { return file_; }
  const std::string& kind() const { return reader()["kind"].text(); }
  std::vector<std::string> warnings() const;  // about its input

 private:
  Json json_;
  std::string file_;
};

}  // namespace lifesim
