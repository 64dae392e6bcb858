// A study compiles the same effects and rules for hundreds of editions, and parses each only the first time.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace lifesim {

// Each caller, by the type of its `parse`, has its own texts. One that fails to parse is not kept.
template <class Parse>
auto parsed_once(std::string_view text, Parse parse) {
  constexpr std::size_t kMostBytes = 1 << 16;  // of text, whose terms take far more room
  thread_local std::map<std::string, decltype(parse()), std::less<>> known;
  thread_local std::size_t bytes = 0;
  if (const auto found = known.find(text); found != known.end()) return found->second;
  bytes += text.size();
  if (bytes > kMostBytes) {
    known.clear();
    bytes = text.size();
  }
  return known.emplace(text, parse()).first->second;
}

}  // namespace lifesim
