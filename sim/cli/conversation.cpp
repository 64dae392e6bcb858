#include "sim/cli/conversation.h"

#include <fmt/ranges.h>

#include <iostream>
#include <random>

#include "sim/cli/interrupts.h"
#include "sim/commands/core/run.h"
#include "sim/report/render.h"
#include "sim/run/output_file.h"
#include "sim/text/messages.h"
#include "sim/text/utf8.h"

namespace lifesim {
namespace {

class Conversation {
 public:
  Conversation(const Command& play, Options options, Context& terminal)
      : play_(play), options_(std::move(options)), terminal_(terminal) {
    constexpr unsigned kSeeds = 1'000'000;
    if (!options_.has("seed") && !options_.has("answers"))
      options_.values["seed"] = {std::to_string(std::random_device()() % kSeeds)};
  }

  ExitStatus hold() {
    for (bool wants_hint = false, is_over = false;;) {
      Options options = options_;
      if (std::exchange(wants_hint, false)) options.values["hint"] = {""};
      if (!is_over) options.values.erase("review");
      FinishedRun finished = run(play_, std::move(options), terminal_);
      finished.failures.throw_if_any();
      if (!finished.result) return kDone;
      const Json& result = finished.result->saved().json();
      if (finished.status != kDone) return leave(finished.status);
      note_setup(result["setup"]);
      if (!result["results"].contains("question")) {
        if (options_.has("review") && !std::exchange(is_over, true)) continue;
        tell(finished.result->document(), true);
        return kDone;
      }
      const Json& offered = result["results"]["question"]["options"];
      if (offered.size() == 1 && !result["results"]["question"].contains("pause")) {
        answer(0);
        continue;
      }
      tell(finished.result->document(), false);
      const std::string reply = ask(offered);
      if (reply == "quit") return leave(kDone);
      if (reply == "undo") undo();
      wants_hint = reply == "hint";
    }
  }

 private:
  static void print(std::string_view text) { write_output(kStandardOutput, text); }

  void note_setup(const Json& setup) {
    if (!hash_.is_null() && setup["edition"]["hash"] != hash_)
      refuse("play", "the edition has changed during the game", "Start a new one.");
    hash_ = setup["edition"]["hash"];
    answers_.clear();
    for (const Json& word : setup["answers"])
      answers_.push_back(word.is_string() ? word.get<std::string>() : word.dump());
  }

  void keep_answers() { options_.values["answers"] = {fmt::format("{}", fmt::join(answers_, ","))}; }

  void answer(int option) {
    answers_.push_back(std::to_string(option));
    keep_answers();
  }

  void undo() {
    if (choices_.empty()) return print("There is no answer to take back.\n");
    print(fmt::format("Your answer {} is taken back, with all that came after it.\n", answers_[choices_.back().first]));
    answers_.resize(choices_.back().first);
    rows_told_ = choices_.back().second;
    choices_.pop_back();
    keep_answers();
  }

  void tell(report::Document document, bool is_over) {
    auto& rows = std::get<report::Table>(document.sections.front().blocks.front()).rows;
    const std::size_t told = std::exchange(rows_told_, rows.size());
    rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(std::min(told, rows.size())));
    if (rows.empty()) document.sections.erase(document.sections.begin());
    // The heading opens the game. Only what says that a board is a stand-in comes again, over the final count.
    if (!is_over && has_begun_) document.editions.clear();
    if (std::exchange(has_begun_, true))
      document = {.editions = std::move(document.editions), .sections = std::move(document.sections)};
    print(report::render_text(document));
  }

  // Takes an answer, or gives the word that was typed in place of one.
  std::string ask(const Json& offered) {
    prepare_signals();  // with nothing to save, an interrupt ends the wait at once
    for (std::string line;;) {
      print(fmt::format("\nType 0 to {} (Enter is 0), hint, undo or quit: ", offered.size() - 1));
      if (!std::getline(std::cin, line)) return "quit";
      print("\n");
      const std::string reply(trim_spaces(line.substr(0, line.find('\r'))));
      for (const std::string_view word : {"hint", "undo", "quit"}) {
        if (reply == word || reply == word.substr(0, 1)) return std::string(word);
      }
      for (int option = 0; option < static_cast<int>(offered.size()); ++option) {
        if (!reply.empty() && reply != std::to_string(option)) continue;
        choices_.emplace_back(answers_.size(), rows_told_);
        answer(option);
        return "";
      }
      print(fmt::format("{} is none of the answers.\n", printable(in_quotes(reply))));
    }
  }

  ExitStatus leave(ExitStatus status) const {
    const std::string answers = options_.text("answers");
    print(fmt::format("\nTo carry on, run this again with --seed {}{}{}\n", options_.seed(),
                      answers.empty() ? "" : " --answers ", printable(answers)));
    return status;
  }

  const Command& play_;
  Options options_;
  Context& terminal_;
  Json hash_;
  std::vector<std::string> answers_;
  std::vector<std::pair<std::size_t, std::size_t>> choices_;  // the answers and the rows told before each real one
  std::size_t rows_told_ = 0;
  bool has_begun_ = false;
};

}  // namespace

ExitStatus converse(const Command& play, Options options, Context& terminal) {
  return Conversation(play, std::move(options), terminal).hold();
}

}  // namespace lifesim
