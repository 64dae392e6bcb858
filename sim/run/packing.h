// Plain values as bytes, between ranks of one program on one machine.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

namespace lifesim {

template <class T>
  requires std::is_trivially_copyable_v<T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

template <class T>
  requires std::is_trivially_copyable_v<T>
std::vector<T> values_in(std::string_view bytes) {
  std::vector<T> values(bytes.size() / sizeof(T));
  if (!values.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
  return values;
}

// Each part follows its length, in four bytes.
inline std::string packed(const std::vector<std::string>& parts) {
  std::string bytes;
  for (const std::string& part : parts) bytes += bytes_of(std::vector{static_cast<std::uint32_t>(part.size())}) + part;
  return bytes;
}

inline std::vector<std::string> unpacked(std::string_view bytes) {
  std::vector<std::string> parts;
  for (constexpr std::size_t kLength = sizeof(std::uint32_t); !bytes.empty();
       bytes.remove_prefix(kLength + parts.back().size()))
    parts.emplace_back(bytes.substr(kLength, values_in<std::uint32_t>(bytes.substr(0, kLength)).front()));
  return parts;
}

}  // namespace lifesim
