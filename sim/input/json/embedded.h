#pragma once

#include <span>
#include <string_view>

namespace lifesim {

struct EmbeddedFile {
  std::string_view path;  // from the project's root, as in engine/editions/classic.json
  std::string_view text;
};

// The built-in editions and strategies, compiled in by cmake/embed.cmake.
std::span<const EmbeddedFile> embedded_files();

}  // namespace lifesim
