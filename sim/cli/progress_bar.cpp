#include "sim/cli/progress_bar.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

namespace lifesim {
namespace {

constexpr const char* kClearLine = "\r\x1b[K";

std::string duration_text(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(seconds));
  return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

bool errors_go_to_a_terminal() { return ::isatty(STDERR_FILENO) != 0; }

void ProgressBar::show(const std::string& label, double done) {
  using namespace std::chrono_literals;
  constexpr int kWidth = 30;
  const Clock::time_point now = Clock::now();
  if (done < std::exchange(last_done_, done)) stage_start_ = now;
  if (now - start_ < 500ms || now - last_drawn_ < 100ms || !(done > 0) || !errors_go_to_a_terminal()) return;
  last_drawn_ = now;
  drawn_ = true;
  const double left = std::chrono::duration<double>(now - stage_start_).count() * (1 - done) / done;
  const std::string filled(std::clamp(static_cast<int>(done * kWidth), 0, kWidth), '#');
  const std::string line =
      fmt::format("{}{} [{:.<{}}] {:3.0f}%, {} left", kClearLine, label.empty() ? "playing" : label, filled, kWidth,
                  done * 100, duration_text(left));
  std::fputs(line.c_str(), stderr);
}

void ProgressBar::clear() {
  if (std::exchange(drawn_, false)) std::fputs(kClearLine, stderr);
}

}  // namespace lifesim
