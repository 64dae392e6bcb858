#include "sim/analysis/learning/model/subject.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/core/board_links.h"
#include "engine/language/rule.h"
#include "engine/track/own/rulebook.h"
#include "sim/analysis/learning/model/rule_parts.h"
#include "sim/games/game_entry.h"

namespace lifesim::learning {
namespace {

constexpr std::size_t kMostFacts = 160;
constexpr std::size_t kMostPartsOfStart = 40;
constexpr int kStepsToLookAtRivals = 3;

bool looks_at_rivals(const Input& input) {
  return input.text == "rank" || input.text.find("rival") != std::string::npos;
}

class SubjectBuilder {
 public:
  SubjectBuilder(const Edition& edition, const std::vector<Fact>& facts, std::size_t decision)
      : edition_(edition), facts_(facts), index_(decision), subject_{edition.spec->decisions[decision]} {}

  Subject build(const StrategySource* start) {
    const std::vector<std::string> names = fact_names();
    for (const std::string& name : names) add({Input::Kind::fact, name, {name}});
    for (const std::string& name : names) {
      const std::string own = name.substr(name.find('.') + 1);
      if (own == name || name.starts_with("branch.") || name.starts_with("landing.")) continue;
      for (const std::string& like : {own, "best_rival." + own}) {
        if (like != name && std::ranges::count(names, like) > 0)
          add({Input::Kind::difference, fmt::format("({} - {})", name, like), {name, like}});
      }
    }
    if (start != nullptr) {
      add_own_rules();
      add_branches();
      add_start(*start);
    }
    return std::move(subject_);
  }

 private:
  // Those of this decision alone come first, in case there are too many.
  std::vector<std::string> fact_names() const {
    std::vector<std::string> names;
    for (const bool shared : {false, true}) {
      const std::size_t most = shared ? kMostFacts : kMostFacts * 3 / 4;
      for (const Fact& fact : facts_) {
        const bool applies = (fact.decisions & decisions(index_)) != 0 && (fact.decisions == kEveryDecision) == shared;
        if (applies && fact.reading != kNoReading && names.size() < most && std::ranges::count(names, fact.name) == 0)
          names.push_back(fact.name);
      }
    }
    // Of two that tell the same, the first is used, and a counter says more plainly what cash only hints at.
    std::ranges::stable_partition(names, [&](const std::string& name) {
      return std::ranges::find(facts_, name, &Fact::name)->reading >= own::kReadShared && edition_.has_own_rules;
    });
    return names;
  }

  void add(Input input) {
    if (std::ranges::count(subject_.inputs, input.text, &Input::text) > 0) return;
    try {
      Program program = compile_for(input.text, facts_, index_);
      if (program.is_only(Op::constant)) return;
      input.steps = static_cast<int>(program.steps.size()) + (looks_at_rivals(input) ? kStepsToLookAtRivals : 0);
      subject_.programs.push_back(std::move(program));
      subject_.inputs.push_back(std::move(input));
    } catch (const InputError&) {
      return;  // it is an option's name, or is too long or too deep to stand inside another rule
    }
  }

  // What an option would pay, and then what the rules work out from several facts, since that is what the game is
  // about.
  void add_own_rules() {
    constexpr std::size_t kMostOfRules = 24;
    if (!subject_.decision.own && !edition_.spec->needs_own_rules) return;
    const std::size_t most = subject_.inputs.size() + kMostOfRules;
    std::vector<std::string> texts;
    own::for_each_statement(
        edition_.data, [&](const Statement& statement, const Record& /*holder*/, const Statement* /*choice*/) {
          if (statement.verb == Verb::choose && statement.name.text == subject_.decision.name)
            texts.insert(texts.begin(), payout_text(statement, subject_.is_yes_or_no()));
          const auto is_fact = [](const Term& term) { return term.op == Op::name || term.op == Op::holds; };
          if (std::ranges::count_if(statement.value, is_fact) > 1 &&
              std::ranges::none_of(statement.value, is_luck, &Term::op))
            texts.push_back(amount_text(statement.value));
        });
    for (const std::string& text : texts) {
      if (subject_.inputs.size() < most) add({Input::Kind::part_of_rules, text});
    }
  }

  // A row is a label, so each branch gets a number of its own.
  void add_branches() {
    constexpr std::size_t kMostBranches = 48;
    if (subject_.decision.name != edition_.spec->fork_decision || !edition_.has_own_rules) return;
    const std::size_t most = subject_.inputs.size() + kMostBranches;
    for (const std::vector<int>& branches : link_rows(edition_.data.board, false)) {
      for (std::size_t branch = 1; branch < branches.size() && subject_.inputs.size() < most; ++branch)
        add({Input::Kind::part_of_rules, fmt::format("(branch.row == {})", branches[branch] + 1)});
    }
  }

  void add_start(const StrategySource& start) {
    std::map<std::string, double> parameters;
    for (const Parameter& parameter : start.parameters) parameters[parameter.name] = parameter.value;
    const std::string& text = start.rules.at(index_).text;
    if (text != "random")
      subject_.start_program = compile_rule(text, subject_.decision, {facts_, static_cast<int>(index_), parameters});
    const RuleParts rule = parts_of_rule(text, parameters, subject_.is_yes_or_no());
    subject_.start_rule = rule.text;
    if (!rule.score.empty()) add({Input::Kind::whole_start, rule.score});
    for (std::size_t part = 0; part < std::min(rule.parts.size(), kMostPartsOfStart); ++part)
      add({Input::Kind::part_of_start, rule.parts[part]});
  }

  const Edition& edition_;
  const std::vector<Fact>& facts_;
  std::size_t index_;
  Subject subject_;
};

}  // namespace

Program compile_for(std::string_view text, const std::vector<Fact>& facts, std::size_t decision) {
  return compile_expression(text, {facts, static_cast<int>(decision), {}});
}

std::vector<Subject> subjects_of(const Edition& edition, const StrategySource* start) {
  const std::vector<Fact> facts = game_of(edition).facts(edition);
  std::vector<Subject> subjects;
  subjects.reserve(edition.spec->decisions.size());
  for (std::size_t decision = 0; decision < edition.spec->decisions.size(); ++decision)
    subjects.push_back(SubjectBuilder(edition, facts, decision).build(start));
  return subjects;
}

}  // namespace lifesim::learning
