// A page that is opened from disk may not share memory, so each worker has one thread, and is a rank of its own.
#include "sim/run/thread_pool.h"

namespace lifesim {

int allowed_cores() { return 1; }

struct ThreadPool::Arena {};

ThreadPool::ThreadPool(int /*threads*/) {}

ThreadPool::~ThreadPool() = default;

int ThreadPool::threads() const { return 1; }

void ThreadPool::for_each(std::size_t count, const std::function<void(std::size_t)>& task) {
  for (std::size_t index = 0; index < count; ++index) task(index);
}

}  // namespace lifesim
