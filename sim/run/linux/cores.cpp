#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

#include "sim/run/linux/cores.h"
#include "sim/run/thread_pool.h"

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

// Version 1 may list its controllers in another order than the name of their folder does.
std::filesystem::path mount_of(const std::filesystem::path& root, const std::string& controllers) {
  for (const char* name : {controllers.c_str(), "cpu,cpuacct", "cpuacct,cpu", "cpu"}) {
    std::error_code error;
    if (std::filesystem::is_directory(root / name, error)) return root / name;
  }
  return root / controllers;
}

std::size_t thread_stack_bytes() {
  pthread_attr_t defaults;
  std::size_t bytes = 0;
  pthread_attr_init(&defaults);
  pthread_attr_getstacksize(&defaults, &bytes);
  pthread_attr_destroy(&defaults);
  return bytes;
}

}  // namespace

// A limit on any enclosing group binds too.
int quota_cores(const std::string& cgroup_root, const std::string& groups) {
  double least = 0;
  std::istringstream lines(groups);
  for (std::string id, controllers, path;
       std::getline(lines, id, ':') && std::getline(lines, controllers, ':') && std::getline(lines, path);) {
    if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    const std::filesystem::path root = mount_of(cgroup_root, controllers);
    for (std::filesystem::path group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
      const double quota = quota_of_group(root / group);
      if (quota > 0 && (least == 0 || quota < least)) least = quota;
      if (group.empty()) break;
    }
  }
  return static_cast<int>(std::ceil(std::min(least, 1e6)));
}

// More threads may take half of the memory that is left. The rest is for tallies and the result.
int threads_that_fit(int wanted) {
  constexpr std::size_t kHeapReserved = std::size_t{64} << 20;  // of address space, by glibc, for each thread
  constexpr std::size_t kHeapUsed = std::size_t{40} << 20;      // with the room that the lanes set aside
  for (const auto& [resource, heap] :
       {std::pair(RLIMIT_AS, kHeapReserved + kHeapUsed), std::pair(RLIMIT_DATA, kHeapUsed)}) {
    rlimit limit{};
    if (::getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    std::array<rlim_t, 6> pages{};  // the first is all that is mapped, and the last is data and stacks
    std::ifstream sizes("/proc/self/statm");
    for (rlim_t& count : pages) sizes >> count;
    const rlim_t used = (resource == RLIMIT_AS ? pages.front() : pages.back()) * ::sysconf(_SC_PAGESIZE);
    const rlim_t room = limit.rlim_cur - std::min(used, limit.rlim_cur);
    wanted = static_cast<int>(std::min<rlim_t>(wanted, 1 + room / 2 / (thread_stack_bytes() + heap)));
  }
  return wanted;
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
