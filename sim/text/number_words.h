// Numbers as they are typed on a command line. `where` names the option in a refusal.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lifesim {

inline constexpr std::uint64_t kMaxGames = 1'000'000'000'000;

// 2000000, 2e6, 2M, 2_000_000 or 2,000,000.
std::uint64_t parse_count(std::string_view text, const std::string& where, std::uint64_t least, std::uint64_t most);

// A finite number; 0.5% is 0.005.
std::optional<double> read_real(std::string_view text);
double parse_real(std::string_view text, const std::string& where);

}  // namespace lifesim
