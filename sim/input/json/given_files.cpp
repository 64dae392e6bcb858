#include "sim/input/json/given_files.h"

#include <utility>

namespace lifesim {
namespace {

thread_local const GivenFiles* current_given_files = nullptr;

}  // namespace

GivenFiles::GivenFiles(Texts texts) : texts_(std::move(texts)), outer_(std::exchange(current_given_files, this)) {}

GivenFiles::~GivenFiles() { current_given_files = outer_; }

const std::string* GivenFiles::find(const std::filesystem::path& name) {
  if (current_given_files == nullptr) return nullptr;
  const auto found = current_given_files->texts_.find(name.string());
  return found == current_given_files->texts_.end() ? nullptr : &found->second;
}

bool input_exists(const std::filesystem::path& path) {
  std::error_code error;
  return GivenFiles::find(path) != nullptr || std::filesystem::exists(path, error) || error;
}

}  // namespace lifesim
