// Threads, as the system has them: linux/ and browser/ each define all of this.
#pragma once

#include <functional>
#include <memory>

namespace lifesim {

// The cores that CPU affinity and any container quota allow this process.
int allowed_cores();

class ThreadPool {
 public:
  // It has fewer when the system has no room for so many.
  explicit ThreadPool(int threads);
  ~ThreadPool();

  int threads() const;
  void for_each(std::size_t count, const std::function<void(std::size_t)>& task);

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace lifesim
