#include "sim/cli/interrupts.h"

#include <unistd.h>

#include <csignal>

#include "sim/commands/core/command.h"

namespace lifesim {
namespace {

std::atomic<bool> interrupt_seen{false};

void handle_interrupts(void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  // Under nohup, a hang-up stays ignored.
  if (struct sigaction before{}; sigaction(SIGHUP, nullptr, &before) == 0 && before.sa_handler != SIG_IGN)
    sigaction(SIGHUP, &action, nullptr);
}

}  // namespace

const std::atomic<bool>& interrupt_flag() { return interrupt_seen; }

void catch_interrupts() {
  handle_interrupts([](int /*signal*/) { interrupt_seen = true; });
}

void prepare_signals() {
  handle_interrupts([](int /*signal*/) { ::_exit(kInterrupted); });
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

}  // namespace lifesim
