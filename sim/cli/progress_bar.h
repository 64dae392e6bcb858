#pragma once

#include <chrono>
#include <string>

namespace lifesim {

// One line on standard error, drawn only on a terminal and only once the work has proved long.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void show(const std::string& label, double done);
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  Clock::time_point stage_start_ = start_;
  Clock::time_point last_drawn_ = start_;
  double last_done_ = 0;
  bool drawn_ = false;
};

bool errors_go_to_a_terminal();

}  // namespace lifesim
