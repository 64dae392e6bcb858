#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

namespace lifesim {

// "-1234.5" becomes "-1,234.5".
inline std::string group_thousands(std::string digits) {
  const std::size_t first = digits.starts_with('-') ? 1 : 0;
  for (std::size_t end = std::min(digits.find('.'), digits.size()); end > first + 3; end -= 3) {
    digits.insert(end - 3, 1, ',');
  }
  return digits;
}

inline std::string with_commas(std::int64_t count) { return group_thousands(std::to_string(count)); }

}  // namespace lifesim
