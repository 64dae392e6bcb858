#include "sim/input/spreadsheets/zip_archive.h"

#include <fmt/format.h>
#include <zip.h>

#include <cctype>

#include "sim/text/messages.h"

namespace lifesim {
namespace {

constexpr std::size_t kMostZipMembers = 10'000;

std::string member_key(std::string name) {
  for (char& letter : name)
    letter = letter == '\\' ? '/' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return name;
}

}  // namespace

void refuse_damaged(const std::string& file, std::string_view what) {
  refuse(file, fmt::format("the workbook is damaged or has a password: {}", what),
         "Open it in a spreadsheet, and save it again as .xlsx or .ods without a password.");
}

ZipReader::ZipReader(std::string_view bytes, std::string file)
    : file_(std::move(file)), archive_(nullptr, zip_discard) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (!archive_) {
    zip_source_free(source);
    refuse_damaged(file_, "its list of contents cannot be read");
  }
  for (zip_stat_t member; zip_stat_index(archive_.get(), members_.size(), 0, &member) == 0;) {
    count_unpacked(member.size);
    if (!members_.emplace(member_key(member.name), Member{member.index, member.size}).second)
      refuse_damaged(file_, fmt::format("it holds {} twice", in_quotes(member.name)));
    if (members_.size() > kMostZipMembers) refuse_damaged(file_, "it has too many parts");
  }
  unpacked_ = 0;  // from here on it counts what is read, since many sheets could name one part
}

void ZipReader::count_unpacked(std::uint64_t bytes) {
  if (bytes > kMaxUnpackedBytes - unpacked_) {
    refuse(file_, fmt::format("the workbook unpacks past the limit of {} MiB", kMaxUnpackedBytes >> 20),
           "Remove large pictures, and sheets that are not part of the edition.");
  }
  unpacked_ += bytes;
}

bool ZipReader::has(const std::string& name) const { return members_.contains(member_key(name)); }

// No more is unpacked than the size that the member declares. The read past its end tests the checksum.
std::string ZipReader::unpack(const std::string& name) {
  if (!has(name)) refuse_damaged(file_, fmt::format("its part {} is missing", in_quotes(name)));
  const Member& member = members_.at(member_key(name));
  count_unpacked(member.size);
  std::string content(member.size, '\0');
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> part(zip_fopen_index(archive_.get(), member.index, 0),
                                                               zip_fclose);
  char beyond = 0;
  if (!part || zip_fread(part.get(), content.data(), content.size()) != std::ssize(content) ||
      zip_fread(part.get(), &beyond, 1) != 0) {
    refuse_damaged(file_, fmt::format("its part {} cannot be unpacked", in_quotes(name)));
  }
  return content;
}

}  // namespace lifesim
