#include "sim/cli/program.h"

#include <fcntl.h>
#include <unistd.h>

#include "engine/core/errors.h"
#include "sim/cli/interrupts.h"
#include "sim/commands/core/outputs.h"
#include "sim/commands/core/run.h"
#include "sim/commands/edition/edition_commands.h"
#include "sim/run/output_file.h"

namespace lifesim {
namespace {

ExitStatus run_command(const std::vector<std::string>& arguments, Cluster& cluster) {
  const Process process{cluster, interrupt_flag(), command_line(arguments)};
  Invocation invocation = parse_arguments(arguments);
  if (invocation.command == nullptr) {
    if (process.leads()) write_file(kStandardOutput, invocation.message);
  } else if (invocation.command->name.find(' ') == std::string_view::npos) {
    return run_result_command(invocation, process);
  } else if (process.leads()) {
    run_catalog_command(invocation);
  }
  return kDone;
}

Ending ending_of(const std::vector<std::string>& arguments, Cluster& cluster) {
  try {
    return {run_command(arguments, cluster)};
  } catch (const InputError& error) {
    return {kBadInput, error.what()};
  } catch (const WriteAbandoned& error) {
    return {kInterrupted, error.what()};
  } catch (const IoError& error) {
    return {kFault, error.what()};
  } catch (const std::bad_alloc&) {
    return {kFault, "there is not enough memory."};
  } catch (const std::exception& error) {
    return {kFault, std::string("internal fault: ") + error.what()};
  }
}

// Or else the next file opened would take a closed stream's number, and receive what is printed. Writes to it still
// fail.
void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
  }
}

}  // namespace

int run_program(const std::vector<std::string>& arguments, Cluster& cluster) {
  fill_closed_streams();
  prepare_signals();
  const Ending ending = cluster.agree_on(ending_of(arguments, cluster));
  if (cluster.rank() == 0 && !ending.message.empty()) print_to_errors("lifesim: ", ending.message);
  return ending.status;
}

}  // namespace lifesim
