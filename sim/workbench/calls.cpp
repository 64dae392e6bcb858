#include "sim/workbench/calls.h"

#include <fmt/format.h>

#include <boost/beast/core/detail/base64.hpp>

#include "sim/commands/core/common_options.h"
#include "sim/commands/core/run.h"
#include "sim/commands/setup/variant.h"
#include "sim/input/editions/edition_export.h"
#include "sim/input/json/given_files.h"
#include "sim/input/json/json_text.h"
#include "sim/report/common.h"
#include "sim/report/render.h"
#include "sim/text/messages.h"
#include "sim/workbench/outline.h"

namespace lifesim::workbench {
namespace {

namespace base64 = boost::beast::detail::base64;

std::string from_base64(const std::string& text) {
  std::string bytes(text.size(), '\0');
  bytes.resize(base64::decode(bytes.data(), text.data(), text.size()).first);
  return bytes;
}

class Caller final : public Context {
 public:
  Caller(Cluster& ranks, const std::atomic<bool>& cancel, const Progress& progress)
      : Context(ranks, &cancel), progress_(progress) {}

  void show_progress(const std::string& stage, double done) override { progress_(stage, done); }

 private:
  const Progress& progress_;
};

std::string command_line_of(std::string_view command, const Arguments& arguments) {
  std::string line = fmt::format("lifesim {}", command);
  for (const auto& [name, value] : arguments) {
    if (!name.empty()) line += " --" + name;
    if (!value.empty()) line += " " + shell_word(value);
  }
  return line;
}

void refuse_outputs(const Command& command, const Options& options) {
  for (const OptionSyntax& option : command.options) {
    if (option.is_output || option.name == "to" || option.name == "threads")
      options.forbid({std::string(option.name)}, "in the workbench, which writes no file");
  }
}

Json run_command(const Json& call, const Arguments& arguments, Caller& caller) {
  const Command& command = command_named(call.at("command"));
  Options options = read_options(command, arguments);
  refuse_outputs(command, options);
  caller.command_line = command_line_of(command.name, arguments);
  FinishedRun finished = run(command, std::move(options), caller);
  finished.failures.throw_if_any();
  if (!finished.result) return Json::object();  // the first rank replies
  Deliverable& result = *finished.result;
  if (call.contains("format")) return {{"file", to_base64(result.render(call["format"]))}};
  const report::Document& document = result.document();
  Json sections = Json::array();
  for (std::size_t index = 0; index < document.sections.size(); ++index)
    sections.push_back(
        {{"title", document.sections[index].title}, {"html", report::render_html_section(document, index)}});
  Json read = Json::array();
  for (const std::filesystem::path& file : caller.files_read) read.push_back(file.lexically_normal().generic_string());
  return {{"json", result.render("json")},
          {"subtitle", document.subtitle},
          {"notices", report::notices_of(document)},
          {"sections", std::move(sections)},
          {"line", caller.command_line},
          {"read", std::move(read)},
          {"stopped", finished.status == kInterrupted}};
}

// As a workbook, or as a variant that is to lie beside the edition.
Json saved_edition(Options& options, const std::string& format) {
  const EditionPtr edition = options.edition();
  if (format == "xlsx") return {{"file", to_base64(edition_workbook(*edition))}};
  const std::filesystem::path source = (std::filesystem::path(options.text("edition")) / ".").lexically_normal();
  options.values["to"] = {(source.parent_path().parent_path() / "variant.json").string()};
  return {{"file", to_base64(json_text(VariantWriter(options, edition, edition->name + "-changed").file(*edition)))}};
}

// The file in which the cache has its learned player, by name.
Json learned_so_far(const Edition& edition) {
  const GivenFiles from_disk({});
  const std::filesystem::path file = learned_file(edition);
  return is_input_file(file) ? Json{{file.filename().string(), read_file(file)}} : Json::object();
}

Json answer_or_throw(const Json& call, Caller& caller) {
  GivenFiles::Texts files = call.value("files", GivenFiles::Texts());
  for (auto& [name, text] : files) text = from_base64(text);
  const GivenFiles given(files, GivenFiles::Role::only_files);
  const Arguments arguments = call.value("arguments", Arguments());
  const std::string name = call.at("command");
  if (name == "games") return games_to_start_from();
  if (name == "style") return {{"css", report::html_style()}};
  if (name != "outline" && name != "save" && name != "learned") return run_command(call, arguments, caller);
  Options options = read_options({.name = name, .options = {option::kEdition, option::kSet}}, arguments);
  if (name == "learned") return {{"learned", learned_so_far(*options.edition())}};
  return name == "outline" ? outline_of(*options.edition()) : saved_edition(options, call.at("format"));
}

}  // namespace

std::string to_base64(std::string_view bytes) {
  std::string text(base64::encoded_size(bytes.size()), '\0');
  base64::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

std::string line_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n"; }

Json failure(std::string_view message) { return {{"error", message}}; }

Json answer(std::string_view call, Cluster& cluster, const std::atomic<bool>& cancelled, const Progress& progress) {
  try {
    Caller caller(cluster, cancelled, progress);
    return answer_or_throw(parse_json(call, "the call"), caller);
  } catch (const EditionError& error) {
    Json reply = failure(error.what());
    for (const PlacedFault& fault : error.faults)
      reply["faults"].push_back({{"part", fault.part}, {"id", fault.id}, {"key", fault.key}, {"text", fault.text}});
    return reply;
  } catch (const InputError& error) {
    return failure(error.what());
  } catch (const Json::exception& error) {
    return failure(fmt::format("the call is not understood: {}", error.what()));
  } catch (const std::bad_alloc&) {
    return failure("there is not enough memory.");
  } catch (const std::exception& error) {
    return failure(fmt::format("internal fault: {}", error.what()));
  }
}

}  // namespace lifesim::workbench
