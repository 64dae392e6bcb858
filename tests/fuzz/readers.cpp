// libFuzzer's entry. LIFESIM_FUZZ_READER picks the reader; any end but success or an InputError is a fault.
#include <zip.h>

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>

#include "engine/core/errors.h"
#include "sim/commands/core/describe_result.h"
#include "sim/commands/merge/merge.h"
#include "sim/commands/simulate/simulate.h"
#include "sim/commands/studies/check_file.h"
#include "sim/input/editions/edition_export.h"
#include "sim/input/json/json_file.h"
#include "sim/input/positions/position_file.h"
#include "sim/input/strategies/strategy_file.h"
#include "sim/report/render.h"
#include "sim/run/checksum.h"

namespace lifesim {
namespace {

// An empty working folder, so that the files which an input names are not there.
struct Scratch {
  Scratch() {
    if (mkdtemp(path.data()) == nullptr) std::abort();
  }
  ~Scratch() { std::filesystem::remove_all(path); }

  std::string path = std::filesystem::temp_directory_path() / "lifesim-fuzz-XXXXXX";
};

const std::filesystem::path& scratch_folder() {
  static const Scratch scratch;
  static const std::filesystem::path path = scratch.path;
  return path;
}

const EditionPtr& built_in(std::size_t index) {
  static const std::vector<EditionPtr> editions = [] {
    std::vector<EditionPtr> all;
    for (const std::string& name : built_in_editions()) all.push_back(std::make_shared<Edition>(load_edition(name)));
    return all;
  }();
  return editions[index % editions.size()];
}

MatchSetup random_players(const EditionPtr& edition, int players) {
  return {edition, std::vector(players, load_named_strategy("random", *edition->spec, {}))};
}

// What was accepted must also play, and both engines alike.
void play(const MatchSetup& match) {
  if (match.edition->data.rules.number("max_turns") > 5000) return;
  std::array<Outcome, 2> scalar{};
  std::array<Outcome, 2> automatic{};
  make_match(match, {Engine::scalar})->play(0, scalar);
  make_match(match)->play(0, automatic);
  if (scalar != automatic) std::abort();
}

void read_edition(std::string_view text) {
  const auto edition = std::make_shared<const Edition>(edition_from_json(parse_json(text, "fuzz"), "fuzz"));
  play(random_players(edition, max_players(*edition)));
}

void read_board_sheet(std::string_view text) {
  static const bool exported = [] {
    for (const auto& [name, content] : edition_sheets(*built_in(2))) std::ofstream(scratch_folder() / name) << content;
    return true;
  }();
  std::ofstream(scratch_folder() / (text.find("effect") == std::string_view::npos ? "board.csv" : "action.csv"),
                std::ios::binary)
      << text;
  if (exported) load_edition(scratch_folder());
}

void read_workbook(std::string_view bytes) {
  const std::filesystem::path book = scratch_folder() / "book.xlsx";
  std::ofstream(book, std::ios::binary) << bytes;
  load_edition(book);
}

// A zip's checksums would stop nearly every change from reaching the XML. So here the input is the parts themselves,
// each after a line "== NAME".
void read_workbook_parts(std::string_view text) {
  constexpr std::size_t kLongestName = 200;
  std::vector<std::pair<std::string, std::string>> parts;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("== ")) {
      parts.emplace_back(line.substr(3, kLongestName), "");
    } else if (!parts.empty()) {
      parts.back().second += line + '\n';
    }
  }
  const std::filesystem::path book = scratch_folder() / "book.xlsx";
  zip_t* archive = zip_open(book.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [name, content] : parts) {
    zip_source_t* source = zip_source_buffer(archive, content.data(), content.size(), 0);
    if (zip_file_add(archive, name.c_str(), source, 0) < 0) zip_source_free(source);
  }
  if (zip_close(archive) != 0) zip_discard(archive);
  load_edition(book);
}

void read_strategy(std::string_view text) {
  const Json json = parse_json(text, "fuzz");
  const JsonReader file(json, "fuzz");
  const EditionPtr& edition = built_in(file["game"].choice({"spongebob", "classic", "trouble"}));
  play({edition, std::vector(2, strategy_from_json(file, *edition->spec))});
}

// The first two bytes pick the game and the decision.
void read_expression(std::string_view text) {
  if (text.size() < 2) return;
  MatchSetup match = random_players(built_in(static_cast<unsigned char>(text[0])), 2);
  std::vector<RuleSource>& rules = match.lineup.front().rules;
  rules[static_cast<unsigned char>(text[1]) % rules.size()] = {std::string(text.substr(2)), "fuzz"};
  play(match);
}

// The first byte picks the edition, and the second where the effect stands.
Edition short_classic() {
  Json file = edition_to_json(*built_in(1));
  file["board"] =
      Json::parse(R"([{"id": "c", "kind": "start_college", "next": "1"}, {"id": "k", "kind": "start_career"},
      {"id": "1", "kind": "job_search"}, {"id": "2", "kind": "pay_day"}, {"id": "9", "kind": "life"},
      {"id": "12", "kind": "plain"}, {"id": "end", "kind": "retire"}])");
  return edition_from_json(file, "fuzz");
}

void read_effect(std::string_view text) {
  static const Edition ring = load_edition("landlords");
  static const Edition classic = short_classic();
  constexpr std::array<const char*, 7> kPlaces{"board.12.effect", "board.9.pass_effect", "on.turn",         "on.start",
                                               "on.end",          "rules.move",          "board.12.only_if"};
  if (text.size() < 3) return;
  // A small board is many times quicker to check. Classic adds the game's own things.
  const Edition& base = text[0] == '0' ? classic : ring;
  const std::string change =
      kPlaces[static_cast<unsigned char>(text[1]) % kPlaces.size()] + ("=" + std::string(text.substr(2)));
  play(random_players(std::make_shared<const Edition>(change_edition(base, {change, "rules.max_turns=60"})), 2));
}

void read_typed_position(std::string_view text) {
  const Json json = parse_json(text, "fuzz");
  const EditionPtr& edition = built_in(JsonReader(json, "fuzz")["edition"].choice(built_in_editions()));
  const std::shared_ptr<const Situation> start = read_position(json, "fuzz", edition);
  MatchSetup match = random_players(edition, start->common().players);
  match.seating = Seating::fixed;
  match.start = start;
  for (const int option : {0, start->common().question.options - 1}) {
    start->option_text(option);
    match.first_answer = option;
    play(match);
  }
}

void read_check(std::string_view text) {
  if (text.find_first_of("/\\") != std::string_view::npos) return;  // it could name a file outside the scratch folder
  const Json json = parse_json(text, "fuzz");
  Options options{.folder = scratch_folder()};
  read_checks({json, "fuzz"}, options, {});
}

void read_result(std::string_view text) {
  SavedResult result(parse_json(text, "fuzz"), "fuzz");
  const report::Document document = describe_result(result);
  for (const auto render : {report::render_text, report::render_markdown, report::render_csv, report::render_html})
    render(document);
  merge_shards(1, [&](std::size_t /*part*/) { return result; }, {});
}

// The input is tried as a file, and then as a tally behind a right checksum.
void read_saved_progress(std::string_view text) {
  static const Study study = simulate_study(random_players(built_in(0), 2), {1000}, false);
  const std::string file =
      text.starts_with("lifesim") ? std::string(text) : checkpoint_text("setup", {std::string(text)});
  for (const Tally& stored : read_checkpoint(file, "setup", "fuzz")) {
    Tally tally(study.jobs.front().shape);
    tally += stored;
    study.conclude({tally}, kUsualAlpha);
  }
}

using Reader = void (*)(std::string_view);

Reader chosen_reader() {
  const std::map<std::string, Reader> readers{{"edition", read_edition},
                                              {"sheet", read_board_sheet},
                                              {"strategy", read_strategy},
                                              {"expression", read_expression},
                                              {"effect", read_effect},
                                              {"position", read_typed_position},
                                              {"check", read_check},
                                              {"result", read_result},
                                              {"checkpoint", read_saved_progress},
                                              {"workbook", read_workbook},
                                              {"workbook-xml", read_workbook_parts}};
  const char* name = std::getenv("LIFESIM_FUZZ_READER");
  if (name != nullptr && readers.contains(name)) return readers.at(name);
  std::cerr << "Set LIFESIM_FUZZ_READER to the name of a reader.\n";
  std::exit(2);
}

}  // namespace
}  // namespace lifesim

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const lifesim::Reader read = lifesim::chosen_reader();
  try {
    read({reinterpret_cast<const char*>(data), size});
  } catch (const lifesim::InputError& refusal) {
    if (*refusal.what() == '\0') std::abort();
  }
  return 0;
}
