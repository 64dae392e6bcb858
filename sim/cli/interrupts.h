#pragma once

#include <atomic>

namespace lifesim {

// Set by Ctrl-C, SIGTERM or SIGHUP once they are caught.
const std::atomic<bool>& interrupt_flag();

// Until this is called there is nothing to save, and they end the program at once with status 130.
void catch_interrupts();

// A closed pipe or a limit on file size then fails a write, which is reported, instead of killing the program.
void prepare_signals();

}  // namespace lifesim
