#include "sim/input/json/given_files.h"

#include <utility>

namespace lifesim {
namespace {

thread_local const GivenFiles* current_given_files = nullptr;

std::string normal_name(const std::filesystem::path& name) { return name.lexically_normal().generic_string(); }

}  // namespace

GivenFiles::GivenFiles(const Texts& texts, Role role) : role_(role), outer_(current_given_files) {
  for (const auto& [name, text] : texts) texts_.emplace(normal_name(name), text);
  current_given_files = this;
}

GivenFiles::~GivenFiles() { current_given_files = outer_; }

const std::string* GivenFiles::find(const std::filesystem::path& name) {
  if (current_given_files == nullptr) return nullptr;
  const auto found = current_given_files->texts_.find(normal_name(name));
  return found == current_given_files->texts_.end() ? nullptr : &found->second;
}

bool GivenFiles::hide_the_disk() {
  return current_given_files != nullptr && current_given_files->role_ == Role::only_files;
}

bool GivenFiles::has_folder(const std::filesystem::path& name) {
  if (current_given_files == nullptr) return false;
  const std::string prefix = normal_name(name / "");
  const auto next = current_given_files->texts_.lower_bound(prefix);
  return prefix == "." || (next != current_given_files->texts_.end() && next->first.starts_with(prefix));
}

bool input_exists(const std::filesystem::path& path) {
  if (GivenFiles::hide_the_disk()) return is_input_file(path) || is_input_folder(path);
  std::error_code error;
  return GivenFiles::find(path) != nullptr || std::filesystem::exists(path, error) || error;
}

bool is_input_folder(const std::filesystem::path& path) {
  std::error_code ignored;
  return GivenFiles::hide_the_disk() ? GivenFiles::has_folder(path) : std::filesystem::is_directory(path, ignored);
}

bool is_input_file(const std::filesystem::path& path) {
  std::error_code ignored;
  return GivenFiles::hide_the_disk() ? GivenFiles::find(path) != nullptr
                                     : std::filesystem::is_regular_file(path, ignored);
}

}  // namespace lifesim
