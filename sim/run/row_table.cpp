#include "sim/run/row_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "engine/core/errors.h"
#include "sim/games/bookkeeper.h"
#include "sim/text/messages.h"

namespace lifesim {

RowTable::RowTable(const std::vector<Job>& jobs, const std::vector<std::string>& wanted) {
  for (const Job& job : jobs) {
    if (job.tags.empty()) continue;
    const std::vector<MatchSetup> arms = job.arms();
    for (std::size_t arm = 0; arm < job.tags.size(); ++arm, ++arms_) {
      const LedgerLayout layout =
          wanted.empty() ? LedgerLayout{} : ledger_layout(*arms[arm].edition, job.shape.players);
      for (ArmColumn& own : columns_of(arms[arm], job.tags[arm], wanted.empty() ? nullptr : &layout))
        learn(std::move(own));
    }
  }
  for (std::size_t index = 0; index < known_.size(); ++index) {
    if (known_[index].first.always) choose(index);
  }
  for (const std::string& word : wanted) choose(word);
}

void RowTable::learn(ArmColumn own) {
  const std::vector<std::string> labels = std::exchange(own.column.labels, {});
  const std::vector<double> reals = std::exchange(own.column.reals, {});
  const auto [place, is_new] = places_.try_emplace(own.column.name, known_.size());
  Known& known = is_new ? known_.emplace_back(Known{own}) : known_[place->second];
  RowColumn& column = known.first.column;
  ++known.arms;
  column.may_be_missing |= own.column.may_be_missing;
  for (const std::string& label : labels) {
    if (known.codes.try_emplace(label, std::ssize(column.labels)).second) column.labels.push_back(label);
  }
  for (const double real : reals) {
    if (known.codes.try_emplace(real, std::ssize(column.reals)).second) column.reals.push_back(real);
  }
}

void RowTable::choose(std::size_t index) {
  Known& known = known_[index];
  if (std::exchange(known.chosen, true)) return;
  columns_.push_back(known.first.column);
  columns_.back().may_be_missing |= known.arms < arms_;
  needs_ledger_ |= known.first.source.needs_ledger();
}

void RowTable::choose(const std::string& word) {
  if (places_.contains(word)) return choose(places_.at(word));
  const std::string group = word.ends_with(".*") ? word.substr(0, word.size() - 1) : word + ".";
  bool found = false;
  for (std::size_t index = 0; index < known_.size(); ++index) {
    if (word != "all" && !known_[index].first.column.name.starts_with(group)) continue;
    choose(index);
    found = true;
  }
  if (!found) refuse_column(word);
}

// The list has a line for each group.
void RowTable::refuse_column(const std::string& word) const {
  constexpr std::size_t kLongestLine = 4'000;
  std::vector<std::string> groups;
  std::vector<std::string> words{"all"};
  std::map<std::string, std::vector<std::string>> members;
  for (const Known& known : known_) {
    if (known.first.always) continue;
    const std::string& name = words.emplace_back(known.first.column.name);
    const std::string group = name.substr(0, name.rfind('.') + 1);
    if (!members.contains(group)) groups.push_back(group);
    members[group].push_back(name);
  }
  for (const std::string& group : groups) {
    if (!group.empty()) words.push_back(group.substr(0, group.size() - 1));
  }
  const std::string guess = suggest(word, words);
  FaultLines lines;
  lines.add(
      "--columns", "these games have no column " + in_quotes(word),
      (guess.starts_with(kListOfChoices) ? "" : guess + " ") + "Use all, a group such as money, or any of these:");
  for (const std::string& group : groups)
    lines.add_line("  " + excerpt(fmt::format("{}", fmt::join(members[group], ", ")), kLongestLine));
  lines.throw_if_any();
}

std::vector<ColumnSource> RowTable::sources_for(const MatchSetup& arm, const std::vector<ArmTag>& tags,
                                                const LedgerLayout* layout) const {
  std::map<std::string, ColumnSource> by_name;
  for (const ArmColumn& own : columns_of(arm, tags, needs_ledger_ ? layout : nullptr)) {
    const Codes& codes = known_[places_.at(own.column.name)].codes;
    ColumnSource& source = by_name[own.column.name] = own.source;
    for (const std::string& label : own.column.labels) source.codes.push_back(codes.at(label));
    for (const double real : own.column.reals) source.codes.push_back(codes.at(real));
  }
  std::vector<ColumnSource> sources;
  sources.reserve(columns_.size());
  for (const RowColumn& column : columns_) sources.push_back(by_name[column.name]);
  return sources;
}

}  // namespace lifesim
