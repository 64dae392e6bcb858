// From a path to UTF-8 text.
#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <memory>

#include "engine/core/errors.h"
#include "sim/input/json/given_files.h"
#include "sim/input/json/json_file.h"
#include "sim/text/messages.h"
#include "sim/text/utf8.h"

namespace lifesim {
namespace {

[[noreturn]] void refuse_unreadable(const std::filesystem::path& path, int error) {
  if (error == ENOENT) refuse(path.string(), "there is no such file", "Check the name and the folder.");
  if (error == EISDIR) refuse(path.string(), "it is a folder", "Name a file in it.");
  refuse(path.string(), fmt::format("it cannot be read ({})", std::generic_category().message(error)),
         "Check the name and the permissions.");
}

void check_size(const std::filesystem::path& path, std::size_t bytes, std::size_t max_bytes) {
  if (bytes <= max_bytes) return;
  const bool in_mib = max_bytes % (1 << 20) == 0;
  refuse(path.string(),
         fmt::format("the file is past the limit of {} {}", in_mib ? max_bytes >> 20 : max_bytes,
                     in_mib ? "MiB" : "bytes"),
         "Check that it is the right file, or make it smaller.");
}

std::string converted_to_utf8(std::string_view bytes, const char* encoding, const std::string& file) {
  const iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    refuse(file, fmt::format("this system cannot decode {}", encoding), "Save it as UTF-8.");
  }
  std::string text(3 * bytes.size(), '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  if (in_left > 0) {
    refuse(line_and_column(file, text, text.size()), fmt::format("the text is neither UTF-8 nor {}", encoding),
           "Save it as UTF-8.");
  }
  return text;
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  if (const std::string* given = GivenFiles::find(path)) {
    if (!GivenFiles::is_literal(path)) check_size(path, given->size(), max_bytes);
    return *given;
  }
  if (GivenFiles::hide_the_disk())
    refuse(path.string(), "there is no such file among those that were opened",
           "Check the name, or open its whole folder.");
  if (path.native().find('\0') != std::string::npos) refuse_unreadable(path, ENOENT);
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
  if (!file) refuse_unreadable(path, errno);

  std::string bytes;
  std::array<char, 1 << 16> block;
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    check_size(path, bytes.size() + count, max_bytes);
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0) refuse_unreadable(path, errno);
  return bytes;
}

std::string decode_text(std::string_view bytes, const std::string& file) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    refuse(file, "it is a workbook or an archive, not text",
           "Save each sheet as CSV, or give a workbook that holds a whole edition to --edition.");
  }
  std::string text;
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    text = converted_to_utf8(bytes, "UTF-16", file);
  } else {
    if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
    text = is_utf8(bytes) ? std::string(bytes) : converted_to_utf8(bytes, "WINDOWS-1252", file);
  }
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  if (const std::size_t nul = text.find('\0'); nul != std::string::npos) {
    refuse(line_and_column(file, text, nul), "there is a NUL byte", "Save the file as UTF-8 text.");
  }
  return text;
}

}  // namespace lifesim
