// The edition that was named on the command line, followed as its files are saved.
#pragma once

#include <mutex>

#include "sim/input/json/json_file.h"

namespace lifesim::workbench {

class OpenedEdition {
 public:
  // `source` may be empty. One that names nothing is refused, but one with mistakes is not: the page shows those.
  explicit OpenedEdition(std::string source);

  // Its `source` and `stamp`, and its `files` unless the stamp is the one that the caller has.
  Json state(const std::string& known_stamp);

 private:
  std::string stamp_now() const;
  void read();

  std::string source_;
  std::mutex mutex_;
  FilesRead paths_;
  std::string stamp_;
  Json files_;
  std::string error_;  // why one of them cannot be read
};

}  // namespace lifesim::workbench
