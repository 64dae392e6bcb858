// lifesim._native: the table of commands and one way to run them. python/lifesim makes the public package of it.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <mutex>

#include "engine/core/errors.h"
#include "sim/analysis/estimates/metric.h"
#include "sim/commands/core/run.h"
#include "sim/input/json/given_files.h"
#include "sim/input/json/json_text.h"
#include "sim/python/frame.h"
#include "sim/python/function_rules.h"
#include "sim/report/common.h"
#include "sim/run/output_file.h"
#include "sim/text/messages.h"

namespace lifesim::python {
namespace {

namespace py = pybind11;

// One call of a command. One thread runs it, while another watches it and may cancel it.
class Call final : public Context {
 public:
  Call(const std::string& command, const Arguments& arguments, GivenFiles::Texts files, const py::dict& functions)
      : Context(alone_, &cancel_),
        command_(command_named(command)),
        options_(read_options(command_, arguments)),
        files_(std::move(files)) {
    for (const auto& [name, rules] : functions)
      options_.coded[name.cast<std::string>()] = with_functions(name.cast<std::string>(), rules.cast<py::dict>());
  }

  Deliverable play() {
    const py::gil_scoped_release released;
    const GivenFiles given(files_);
    const auto end_threads = [](std::optional<Runner>* used) { used->reset(); };
    const std::unique_ptr<std::optional<Runner>, decltype(end_threads)> threads(&runner);
    FinishedRun finished = run(command_, std::move(options_), *this);
    finished.failures.throw_if_any();
    return std::move(*finished.result);
  }

  void keep_games() { rows = &frame_.emplace(options_.has("precision")); }
  std::vector<FrameColumn> take_games() { return frame_.value().release(); }

  void cancel() { cancel_ = true; }

  void show_progress(const std::string& stage, double done) override {
    const std::lock_guard lock(mutex_);
    progress_ = {printable(stage), done};
  }

  void warn(const std::string& message) override {
    const std::lock_guard lock(mutex_);
    warnings_.push_back(printable(message));
  }

  std::pair<std::string, double> progress() {
    const std::lock_guard lock(mutex_);
    return progress_;
  }

  std::vector<std::string> take_warnings() {
    const std::lock_guard lock(mutex_);
    return std::exchange(warnings_, {});
  }

 private:
  Cluster alone_;
  std::atomic<bool> cancel_{false};
  const Command& command_;
  Options options_;
  GivenFiles::Texts files_;
  std::optional<Frame> frame_;
  std::mutex mutex_;
  std::pair<std::string, double> progress_;
  std::vector<std::string> warnings_;
};

void set_error(std::string_view message) {
  std::string text;
  for (std::size_t start = 0; start < message.size();) {
    const std::size_t end = std::min(message.find('\n', start), message.size());
    text += (start == 0 ? "" : "\n") + printable(message.substr(start, end - start));
    start = end + 1;
  }
  PyErr_SetString(py::module_::import("lifesim").attr("Error").ptr(), text.c_str());
}

void translate_error(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const InputError& error) {
    set_error(error.what());
  } catch (const IoError& error) {
    set_error(error.what());
  } catch (const WriteAbandoned& error) {
    set_error(error.what());
  }
}

void bind_table(py::module_& module) {
  py::class_<OptionSyntax>(module, "Option")
      .def_readonly("name", &OptionSyntax::name)
      .def_readonly("value", &OptionSyntax::value)
      .def_readonly("help", &OptionSyntax::help)
      .def_readonly("repeats", &OptionSyntax::repeats);
  py::class_<Operands>(module, "Operands")
      .def_readonly("usage", &Operands::usage)
      .def_readonly("least", &Operands::least)
      .def_readonly("most", &Operands::most);
  py::class_<Command>(module, "Command")
      .def_readonly("name", &Command::name)
      .def_readonly("summary", &Command::summary)
      .def_readonly("operands", &Command::operands)
      .def_readonly("options", &Command::options)
      .def_readonly("examples", &Command::examples);
  module.def("all_commands", all_commands, py::return_value_policy::reference);
  module.def("command_named", command_named, py::return_value_policy::reference);
}

py::tuple estimate_in(const Deliverable& result, const std::string& path) {
  const std::vector<Measured> found = measure(result.saved().reader()["results"].json(), path, "at()");
  if (found.size() > 1) refuse("at()", in_quotes(path) + " matches several estimates", "Spell out each *.");
  const Estimate& estimate = found.front().estimate;
  return py::make_tuple(estimate.value.value_or(kUnknown), estimate.se.value_or(kUnknown),
                        estimate.low.value_or(kUnknown), estimate.high.value_or(kUnknown));
}

int status_of(const Deliverable& result) {
  const auto status = command_of(result.saved()).status;
  return status != nullptr ? status(result.saved().reader()["results"]) : kDone;
}

void bind_run(py::module_& module) {
  py::class_<Deliverable>(module, "Result")
      .def(py::init([](const std::string& text) {
        return Deliverable(SavedResult(parse_json(text, "the result"), "the result"));
      }))
      .def("whole", [](const Deliverable& result) { return json_text(result.saved().json()); })
      .def("render", &Deliverable::render)
      .def("at", estimate_in)
      .def("notices",
           [](Deliverable& result) {
             std::vector<std::string> notices = report::notices_of(result.document());
             notices.resize(notices.size() - result.document().warnings.size());  // the run has given those already
             for (std::string& notice : notices) notice = printable(notice);
             return notices;
           })
      .def("status", status_of);
  py::class_<Call>(module, "Call")
      .def(py::init<const std::string&, const Arguments&, GivenFiles::Texts, const py::dict&>())
      .def_readwrite("command_line", &Call::command_line)
      .def("keep_games", &Call::keep_games)
      .def("play", &Call::play)
      .def("take_games", &Call::take_games)
      .def("cancel", &Call::cancel)
      .def("progress", &Call::progress)
      .def("take_warnings", &Call::take_warnings);
}

}  // namespace
}  // namespace lifesim::python

PYBIND11_MODULE(_native, module) {
  module.attr("version") = LIFESIM_VERSION;
  pybind11::register_local_exception_translator(lifesim::python::translate_error);
  lifesim::python::bind_table(module);
  lifesim::python::bind_run(module);
  lifesim::python::bind_facts(module);
  lifesim::python::bind_frame_column(module);
}
