#include "sim/run/thread_pool.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <system_error>
#include <thread>
#include <vector>

#include "sim/run/linux/cores.h"

namespace lifesim {

// The arena is served by threads of our own. TBB's own workers are rationed by one limit for the whole process, which
// belongs to the host program, and TBB aborts when it cannot start one.
struct ThreadPool::Arena {
  explicit Arena(int count) : threads(count), arena(count, count) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  ~Arena() {
    if (!helpers.empty())
      arena.execute([&] {
        until_closed.run(std::move(closing));
        until_closed.wait();
      });
    for (std::thread& helper : helpers) helper.join();
  }

  // A thread that waits in an arena runs its tasks meanwhile, and sleeps when there are none.
  void start_helpers() {
    if (threads == 1 || !helpers.empty()) return;
    arena.initialize();
    closing = until_closed.defer([] {});
    try {
      while (std::ssize(helpers) + 1 < threads) helpers.emplace_back([this] { help(); });
    } catch (const std::system_error&) {
      threads = static_cast<int>(helpers.size()) + 1;
    }
  }

  void help() {
    try {
      arena.execute([&] { until_closed.wait(); });
    } catch (const std::bad_alloc&) {
      return;  // the others take its share
    }
  }

  int threads;
  tbb::task_arena arena;
  tbb::task_group until_closed;
  tbb::task_handle closing;
  std::vector<std::thread> helpers;
};

ThreadPool::ThreadPool(int threads) : arena_(std::make_unique<Arena>(threads_that_fit(threads))) {}

ThreadPool::~ThreadPool() = default;

int ThreadPool::threads() const { return arena_->threads; }

void ThreadPool::for_each(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count == 0) return;
  if (count == 1) return task(0);
  arena_->start_helpers();
  arena_->arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, task, tbb::simple_partitioner()); });
}

}  // namespace lifesim
