// Reads small JSON files of a fixed shape, where the first fault ends the reading.
#pragma once

#include <string>
#include <vector>

#include "sim/text/json.h"

// g++ 14 warns of a reference taken from a temporary reader, though it points into the JSON, which lives on.
#if __has_cpp_attribute(gnu::no_dangling)
#define LIFESIM_NO_DANGLING [[gnu::no_dangling]]
#else
#define LIFESIM_NO_DANGLING
#endif

namespace lifesim {

// A value that knows where it stands, so that each refusal names the file and the path.
class JsonReader {
 public:
  JsonReader(const Json& json, std::string file, std::string path = "")
      : json_(&json), file_(std::move(file)), path_(std::move(path)) {}

  LIFESIM_NO_DANGLING const Json& json() const { return *json_; }
  const std::string& path() const { return path_; }
  std::string where() const;
  [[noreturn]] void refuse(std::string_view problem, std::string_view fix) const;

  // Requires an object with no other keys. "$schema" is always allowed.
  void allow_keys(const std::vector<std::string>& keys) const;
  // Requires "format": 1.
  void require_format() const;

  bool has(const std::string& key) const { return json_->is_object() && json_->contains(key); }
  JsonReader operator[](const std::string& key) const;
  JsonReader at(std::size_t index) const;
  std::vector<JsonReader> items(std::size_t most = 10'000) const;
  std::vector<std::pair<std::string, JsonReader>> entries() const;

  LIFESIM_NO_DANGLING const std::string& text() const;
  double number() const;
  std::uint64_t count(std::uint64_t least, std::uint64_t most) const;
  bool flag() const;
  // A text as it is, and a number or flag as it would be typed on the command line.
  std::string word() const;
  // The index of the text among `choices`.
  int choice(const std::vector<std::string>& choices) const;

 private:
  void require(bool is_right_type, std::string_view wanted) const;

  const Json* json_;
  std::string file_;
  std::string path_;
};

}  // namespace lifesim
