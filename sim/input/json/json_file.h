// The one way in for users' files. Every failure is an InputError that names the file, the place and the fix.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <functional>
#include "sim/text/json.h"

namespace lifesim {

inline constexpr std::size_t kMaxFileBytes = std::size_t{4} << 20;
inline constexpr int kMaxNesting = 32;

// The bytes of a file or pipe, refused at once when past `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes = kMaxFileBytes);

// A run keeps this list so that no output overwrites an input.
using FilesRead = std::vector<std::filesystem::path>;

// The folder that file names are relative to, and the list, if any, in which to note the files that are read.
struct InputFolder {
  InputFolder(std::filesystem::path folder = {}, FilesRead* list = nullptr)
      : path(std::move(folder)), files_read(list) {}

  InputFolder of(const std::filesystem::path& file) const {
    InputFolder other = *this;
    other.path = file.parent_path();
    return other;
  }
  std::size_t files_noted() const { return files_read != nullptr ? files_read->size() : 0; }
  std::filesystem::path noted(std::filesystem::path file) const {
    if (files_read != nullptr) files_read->push_back(file);
    return file;
  }

  std::filesystem::path path;
  FilesRead* files_read;
  std::function<Json()> learned;  // the strategy of that name, where there is an edition to learn
};

// UTF-8, from UTF-8 with or without a byte-order mark, UTF-16 with one, or Windows-1252.
std::string decode_text(std::string_view bytes, const std::string& file);

// Decodes and parses strictly: duplicate keys, NUL bytes and deep nesting are refused.
Json parse_json(std::string_view bytes, const std::string& file);

Json read_json(const std::filesystem::path& path, std::size_t max_bytes = kMaxFileBytes);

}  // namespace lifesim
