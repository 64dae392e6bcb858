// The one way in for users' files. Every failure is an InputError that names the file, the place and the fix.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sim/text/json.h"

namespace lifesim {

inline constexpr std::size_t kMaxFileBytes = std::size_t{4} << 20;
inline constexpr int kMaxNesting = 32;

// The bytes of a file or pipe, refused at once when past `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes = kMaxFileBytes);

// Every file that read_file has opened, so that no output overwrites an input.
std::vector<std::filesystem::path> files_read();

// UTF-8, from UTF-8 with or without a byte-order mark, UTF-16 or Windows-1252.
std::string decode_text(std::string_view bytes, const std::string& file);

// Decodes and parses strictly: duplicate keys, NUL bytes and deep nesting are refused.
Json parse_json(std::string_view bytes, const std::string& file);

Json read_json(const std::filesystem::path& path, std::size_t max_bytes = kMaxFileBytes);

}  // namespace lifesim
