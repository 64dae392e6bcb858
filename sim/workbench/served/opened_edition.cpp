#include "sim/workbench/served/opened_edition.h"

#include <fmt/format.h>

#include "sim/input/editions/edition.h"
#include "sim/input/json/given_files.h"
#include "sim/input/spreadsheets/spreadsheet.h"
#include "sim/run/checksum.h"
#include "sim/workbench/calls.h"

namespace lifesim::workbench {

OpenedEdition::OpenedEdition(std::string source) : source_(std::move(source)) {
  if (!source_.empty() && !input_exists(source_)) load_edition(source_);
}

std::string OpenedEdition::stamp_now() const {
  std::string marks;
  for (const std::filesystem::path& path : paths_) {
    std::error_code ignored;
    marks += fmt::format("{} {} ", std::filesystem::last_write_time(path, ignored).time_since_epoch().count(),
                         std::filesystem::file_size(path, ignored));
  }
  return checksum_of(marks);
}

// The stamp is taken before the bytes, so that a save in between is seen at the next look.
void OpenedEdition::read() {
  paths_.clear();
  try {
    load_edition(source_, {}, {{}, &paths_});
  } catch (const InputError&) {
    paths_.emplace_back(source_);  // the page meets the same mistakes in its copy
  }
  stamp_ = stamp_now();
  files_ = Json::object();
  error_.clear();
  for (const std::filesystem::path& path : paths_) {
    try {
      if (is_input_file(path))
        files_[path.lexically_normal().generic_string()] = to_base64(read_file(path, kMaxSpreadsheetBytes));
    } catch (const InputError& error) {
      error_ = error.what();
    }
  }
}

Json OpenedEdition::state(const std::string& known_stamp) {
  if (source_.empty()) return Json::object();
  const std::lock_guard lock(mutex_);
  if (stamp_ != stamp_now()) read();
  Json state{{"source", source_}, {"stamp", stamp_}};
  if (stamp_ != known_stamp) state.update(error_.empty() ? Json{{"files", files_}} : failure(error_));
  return state;
}

}  // namespace lifesim::workbench
