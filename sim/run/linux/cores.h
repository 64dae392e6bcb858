#pragma once

#include <string>

namespace lifesim {

// The cores that the quota files under a cgroup root allow; 0 for no limit. `groups` is /proc/self/cgroup's text.
int quota_cores(const std::string& cgroup_root, const std::string& groups);

// As many of `wanted` as any limit on this process's memory leaves room for, and at least one.
int threads_that_fit(int wanted);

}  // namespace lifesim
