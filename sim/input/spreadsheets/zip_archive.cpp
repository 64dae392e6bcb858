#include "sim/input/spreadsheets/zip_archive.h"

#include <fmt/format.h>
#include <minizip/unzip.h>
#include <minizip/zip.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "engine/core/errors.h"
#include "sim/text/messages.h"

namespace lifesim {

// What minizip takes for a file. It reads `input` or writes `output`.
struct MemoryFile {
  std::string_view input;
  std::string output;
  std::size_t at = 0;

  static MemoryFile& of(void* stream) { return *static_cast<MemoryFile*>(stream); }

  static uLong read(void* /*opaque*/, void* stream, void* buffer, uLong size) {
    MemoryFile& file = of(stream);
    const std::size_t count = file.input.copy(static_cast<char*>(buffer), size, std::min(file.at, file.input.size()));
    file.at += count;
    return count;
  }

  static uLong write(void* /*opaque*/, void* stream, const void* buffer, uLong size) {
    MemoryFile& file = of(stream);
    file.output.replace(file.at, size, static_cast<const char*>(buffer), size);
    file.at += size;
    return size;
  }

  static long seek(void* /*opaque*/, void* stream, ZPOS64_T offset, int origin) {
    MemoryFile& file = of(stream);
    const std::size_t size = file.input.size() + file.output.size();
    const std::size_t start = origin == ZLIB_FILEFUNC_SEEK_SET ? 0 : origin == ZLIB_FILEFUNC_SEEK_CUR ? file.at : size;
    if (offset > size - start) return -1;
    file.at = start + offset;
    return 0;
  }

  zlib_filefunc64_def functions() {
    const auto no_error = [](void*, void*) { return 0; };
    return {.zopen64_file = [](void* opaque, const void*, int) { return opaque; },
            .zread_file = read,
            .zwrite_file = write,
            .ztell64_file = [](void*, void* stream) -> ZPOS64_T { return of(stream).at; },
            .zseek64_file = seek,
            .zclose_file = no_error,
            .zerror_file = no_error,
            .opaque = this};
  }
};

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

struct ZipReader::Archive {
  struct Member {
    unz64_file_pos position;
    std::uint64_t size;
  };

  MemoryFile memory;
  std::unique_ptr<void, int (*)(unzFile)> zip{nullptr, unzClose};
  std::map<std::string, Member> members;
};

ZipReader::ZipReader(std::string_view bytes, std::string file)
    : file_(std::move(file)), archive_(std::make_unique<Archive>()) {
  archive_->memory.input = bytes;
  zlib_filefunc64_def functions = archive_->memory.functions();
  archive_->zip.reset(unzOpen2_64("", &functions));
  void* zip = archive_->zip.get();
  if (zip == nullptr) refuse_damaged(file_, "its list of contents is missing");
  for (int status = unzGoToFirstFile(zip); status != UNZ_END_OF_LIST_OF_FILE; status = unzGoToNextFile(zip)) {
    unz_file_info64 info{};
    unz64_file_pos position{};
    std::array<char, 512> name{};
    if (status != UNZ_OK || unzGetFilePos64(zip, &position) != UNZ_OK ||
        unzGetCurrentFileInfo64(zip, &info, name.data(), name.size() - 1, nullptr, 0, nullptr, 0) != UNZ_OK) {
      refuse_damaged(file_, "its list of contents cannot be read");
    }
    count_unpacked(info.uncompressed_size);
    if (!archive_->members.try_emplace(member_key(name.data()), position, info.uncompressed_size).second)
      refuse_damaged(file_, fmt::format("it holds {} twice", in_quotes(name.data())));
    if (archive_->members.size() > kMostZipMembers) refuse_damaged(file_, "it has too many parts");
  }
  unpacked_ = 0;  // from here on it counts what is read, since many sheets could name one part
}

ZipReader::~ZipReader() = default;

void ZipReader::count_unpacked(std::uint64_t bytes) {
  if (bytes > kMaxUnpackedBytes - unpacked_) {
    refuse(file_, fmt::format("the workbook unpacks past the limit of {} MiB", kMaxUnpackedBytes >> 20),
           "Remove large pictures, and sheets that are not part of the edition.");
  }
  unpacked_ += bytes;
}

bool ZipReader::has(const std::string& name) const { return archive_->members.contains(member_key(name)); }

// No more is unpacked than the size that the member declares. If it holds more, its checksum fails.
std::string ZipReader::unpack(const std::string& name) {
  if (!has(name)) refuse_damaged(file_, fmt::format("its part {} is missing", in_quotes(name)));
  const Archive::Member& member = archive_->members.at(member_key(name));
  count_unpacked(member.size);
  void* zip = archive_->zip.get();
  std::string content(member.size, '\0');
  if (unzGoToFilePos64(zip, &member.position) != UNZ_OK || unzOpenCurrentFile(zip) != UNZ_OK ||
      unzReadCurrentFile(zip, content.data(), content.size()) != std::ssize(content) ||
      unzCloseCurrentFile(zip) != UNZ_OK) {
    refuse_damaged(file_, fmt::format("its part {} cannot be unpacked", in_quotes(name)));
  }
  return content;
}

std::string zip_of(const ZipMembers& members) {
  MemoryFile memory;
  zlib_filefunc64_def functions = memory.functions();
  zipFile zip = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions);
  zip_fileinfo info{};
  info.tmz_date.tm_mday = 1;
  info.tmz_date.tm_year = 1980;
  const bool written = std::ranges::all_of(members, [&](const auto& member) {
    return zipOpenNewFileInZip(zip, member.first.c_str(), &info, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                               Z_DEFAULT_COMPRESSION) == ZIP_OK &&
           zipWriteInFileInZip(zip, member.second.data(), member.second.size()) == ZIP_OK &&
           zipCloseFileInZip(zip) == ZIP_OK;
  });
  if (zipClose(zip, nullptr) != ZIP_OK || !written) throw IoError("the workbook could not be packed");
  return std::move(memory.output);
}

}  // namespace lifesim
