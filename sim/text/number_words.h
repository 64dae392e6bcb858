// Numbers as they are typed on a command line. `where` names the option in a refusal.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lifesim {

inline constexpr std::uint64_t kMaxGames = 1'000'000'000'000;

// Removes a last letter that is `allowed`, in either case, and gives its power of ten; 0 when there is none.
// Amounts take only k and M, since to some people 5G and 5T are five thousand.
int take_suffix_power(std::string& text, std::string_view allowed = "km");

// 2000000, 2e6, 2M, 2_000_000 or 2,000,000.
std::uint64_t parse_count(std::string_view text, const std::string& where, std::uint64_t least, std::uint64_t most);

// A finite number; 0.5% is 0.005, and 10k is 10000.
std::optional<double> read_real(std::string_view text);
double parse_real(std::string_view text, const std::string& where);

// The shortest text for a number, without the noise of binary arithmetic.
std::string plain_number(double number);

}  // namespace lifesim
