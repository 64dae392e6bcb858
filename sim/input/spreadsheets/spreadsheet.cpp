#include "sim/input/spreadsheets/spreadsheet.h"

#include "sim/input/sheets/cell.h"
#include "sim/input/spreadsheets/formats.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

constexpr std::string_view kZipSignature = "PK\x03\x04";
constexpr std::string_view kOldOfficeSignature = "\xd0\xcf\x11\xe0";

}  // namespace

bool has_spreadsheet_extension(const std::filesystem::path& path) {
  const std::string extension = loose_spelling(path.extension().string());
  return extension == ".xlsx" || extension == ".xlsm" || extension == ".ods";
}

bool starts_like_spreadsheet(std::string_view bytes) {
  return bytes.starts_with(kZipSignature) || bytes.starts_with(kOldOfficeSignature);
}

std::vector<NamedGrid> read_spreadsheet(std::string_view bytes, const std::string& file) {
  constexpr std::string_view kFix = "Save it from a spreadsheet as .xlsx or .ods, without a password.";
  if (bytes.starts_with(kOldOfficeSignature)) refuse(file, "it is an old .xls workbook, or has a password", kFix);
  if (!bytes.starts_with(kZipSignature)) refuse(file, bytes.empty() ? "it is empty" : "it is not a workbook", kFix);
  ZipReader zip(bytes, file);
  WorksheetBuilder builder(file);
  if (zip.has("_rels/.rels")) {
    read_xlsx(zip, builder);
  } else if (zip.has("content.xml")) {
    read_ods(zip, builder);
  }
  std::vector<NamedGrid> sheets = builder.finish();
  if (sheets.empty()) refuse(file, "it is an archive or a document, not a workbook", kFix);
  return sheets;
}

}  // namespace lifesim
