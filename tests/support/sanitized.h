#pragma once

namespace lifesim::test {

// Sanitized code is too slow for the tests that need very many games, and a rate over fewer says nothing.
#if defined(__SANITIZE_ADDRESS__)
inline constexpr bool kSanitized = true;
#elif defined(__has_feature)
inline constexpr bool kSanitized = __has_feature(address_sanitizer);
#else
inline constexpr bool kSanitized = false;
#endif

}  // namespace lifesim::test
