#include "sim/cli/program.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <set>

#include "engine/core/errors.h"
#include "sim/cli/arguments.h"
#include "sim/cli/conversation.h"
#include "sim/cli/interrupts.h"
#include "sim/cli/progress_bar.h"
#include "sim/commands/core/run.h"
#include "sim/run/output_file.h"
#include "sim/text/messages.h"
#include "sim/workbench/served/server.h"

namespace lifesim {
namespace {

constexpr std::string_view kStandardError = "/dev/fd/2";

// With each line made safe for a terminal.
void print_to_errors(std::string_view prefix, std::string_view message) {
  std::string text(prefix);
  for (std::size_t start = 0; start < message.size();) {
    const std::size_t end = std::min(message.find('\n', start), message.size());
    text += printable(message.substr(start, end - start)) + "\n";
    start = end + 1;
  }
  OutputFailures nobody_to_tell;
  nobody_to_tell.attempt([&] { write_file(kStandardError, text, &interrupt_flag()); });
}

class Terminal final : public Context {
 public:
  explicit Terminal(Cluster& ranks) : Context(ranks, &interrupt_flag()) {}

  void work_begins() override { catch_interrupts(); }
  void show_progress(const std::string& stage, double done) override { bar_.show(stage, done); }
  void work_ends() override { bar_.clear(); }
  void warn(const std::string& message) override {
    bar_.clear();
    if (warned_.insert(message).second) print_to_errors("lifesim: warning: ", message);
  }

 private:
  ProgressBar bar_;
  std::set<std::string> warned_;
};

// A result that cannot be described is printed as JSON, unless that is kept elsewhere.
void print_result(const Invocation& invocation, Deliverable& result, const std::vector<std::string>& written,
                  OutputFailures& failures) {
  std::string text;
  const bool rendered =
      failures.attempt([&] { text = result.render(invocation.options.has("json") ? "json" : "text"); });
  if (!rendered && result.is_kept) return;
  const bool output_is_taken = std::ranges::count(output_paths(*invocation.command, invocation.options),
                                                  std::filesystem::path(kStandardOutput)) > 0;
  std::string notes;
  for (const std::string& file : written) {
    if (is_stream(file)) continue;
    // JSON takes no additions, and a saved result reports just as it was printed.
    const bool goes_apart =
        !rendered || invocation.options.has("json") || std::ranges::count(invocation.options.all("out"), file) > 0;
    (goes_apart ? notes : text) += fmt::format("Wrote {}.\n", printable(file));
  }
  failures.attempt([&] {
    write_output(output_is_taken ? kStandardError : kStandardOutput, rendered ? std::move(text) : result.render("json"),
                 &interrupt_flag());
  });
  if (!notes.empty()) print_to_errors("", notes);
}

void tell_speed(const Json& run) {
  if (!errors_go_to_a_terminal() || run["games_per_second"] == 0) return;
  print_to_errors(
      "", fmt::format("Played in {:.2f} s: {} games a second on {} thread{}, {} engine.", run["seconds"].get<double>(),
                      with_commas(run["games_per_second"]), run["threads"].get<int>(), run["threads"] == 1 ? "" : "s",
                      run["engine"].get<std::string>()));
}

ExitStatus run_command(const std::vector<std::string>& arguments, Cluster& cluster) {
  Terminal terminal(cluster);
  terminal.command_line = command_line(arguments);
  const Invocation invocation = parse_arguments(arguments);
  if (invocation.command == nullptr) {
    if (terminal.leads()) write_output(kStandardOutput, invocation.message);
    return kDone;
  }
  if (invocation.command->name == "workbench") {
    if (cluster.size() > 1)
      refuse("workbench", "it runs on one computer", "Start it with lifesim, and without mpirun.");
    workbench::serve(invocation.options);
  }
  const bool has_outputs = invocation.options.has("json") || invocation.options.has("out");
  if (invocation.command->name == "play" && !has_outputs && cluster.size() == 1)
    return converse(*invocation.command, invocation.options, terminal);
  FinishedRun finished = run(*invocation.command, invocation.options, terminal);
  if (!finished.result) return kDone;
  print_result(invocation, *finished.result, terminal.files_written, finished.failures);
  if (invocation.command->plays()) tell_speed(finished.result->saved().json()["run"]);
  if (finished.status == kInterrupted) print_to_errors("lifesim: stopped. ", finished.how_to_resume);
  finished.failures.throw_if_any();
  return finished.status;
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

// A file opened later would otherwise take a closed stream's number and receive what is printed. The stand-in is
// read-only, so writing to the stream still fails.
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
