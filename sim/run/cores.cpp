#include <sched.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

#include "sim/run/workers.h"

namespace lifesim {
namespace {

// Cores allowed by one cgroup, version 2 or 1; 0 for no limit.
double quota_of_group(const std::filesystem::path& folder) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? quota / period : 0;
}

}  // namespace

// A limit on any enclosing group binds too.
int quota_cores(const std::string& cgroup_root, const std::string& groups) {
  double least = 0;
  std::istringstream lines(groups);
  for (std::string id, controllers, path;
       std::getline(lines, id, ':') && std::getline(lines, controllers, ':') && std::getline(lines, path);) {
    if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    const std::filesystem::path root = std::filesystem::path(cgroup_root) / controllers;
    for (std::filesystem::path group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
      const double quota = quota_of_group(root / group);
      if (quota > 0 && (least == 0 || quota < least)) least = quota;
      if (group.empty()) break;
    }
  }
  return static_cast<int>(std::ceil(std::min(least, 1e6)));
}

int allowed_cores() {
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                        ? CPU_COUNT(&allowed)
                        : static_cast<int>(std::thread::hardware_concurrency());
  std::ostringstream groups;
  groups << std::ifstream("/proc/self/cgroup").rdbuf();
  const int quota = quota_cores("/sys/fs/cgroup", groups.str());
  return std::max(1, quota > 0 ? std::min(cores, quota) : cores);
}

}  // namespace lifesim
