// The parts of a message about a user's input: short, on one line and safe on a terminal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/text/commas.h"
#include "sim/text/json.h"
#include "sim/text/printable.h"

namespace lifesim {

inline constexpr std::size_t kMostFaultsListed = 100;

// Cuts the middle out of text longer than `most` bytes, and escapes control characters and invalid bytes.
std::string excerpt(std::string_view text, std::size_t most = 60);
std::string in_quotes(std::string_view text);
// As in "the text 'ten'", "2.5" or "a list".
std::string in_words(const Json& value);

// Lines of the form "FILE: PLACE: problem. Fix.", of which only the first kMostFaultsListed are kept.
class FaultLines {
 public:
  // `quoted` is whole lines of the user's text, to show beneath.
  void add(std::string_view where, std::string_view problem, std::string_view fix, std::string_view quoted = "");
  void add_line(std::string line);
  void add_unlisted() { ++count_; }
  bool empty() const { return count_ == 0; }
  bool full() const { return count_ >= kMostFaultsListed; }
  std::vector<std::string> lines() const;
  // Throws an InputError of every line and then `footnote`, unless there is no line.
  void throw_if_any(const std::string& footnote = "") const;

 private:
  std::vector<std::string> lines_;
  std::string last_list_;  // of valid choices; a long one is not printed twice running
  std::size_t count_ = 0;
};

[[noreturn]] void refuse(std::string_view where, std::string_view problem, std::string_view fix);

// The sentence that follows a fault found in other rows too, as in " The same goes for 4 more rows: 7-9, 12."
// The numbers must rise. It is empty when there are none.
std::string other_rows_note(const std::vector<int>& rows);

// "FILE: line 3, column 7", for the byte at `offset`.
std::string line_and_column(const std::string& file, std::string_view text, std::size_t offset);

}  // namespace lifesim
