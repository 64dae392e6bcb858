// What a path that is named for output leads to.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace lifesim {

inline constexpr std::string_view kStandardOutput = "-";

// Absolute, and through a link even when the file at its end does not exist yet.
std::filesystem::path with_links_followed(const std::filesystem::path& path);

// For `-`, for /dev/stdout, /dev/fd/3 and the like, and for the very file that standard output or error goes to.
std::optional<int> open_descriptor_of(const std::filesystem::path& path);

// An open descriptor, a device or a pipe: it is written to as it is, and never replaced.
bool is_stream(const std::filesystem::path& path);

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

// Whether a file is there that holds anything but `text`.
bool holds_other_text(const std::filesystem::path& path, std::string_view text);

}  // namespace lifesim
