// The columns of a whole run, whose arms may have different cards, counters and strategies.
#pragma once

#include <map>

#include "sim/run/job.h"

namespace lifesim {

class RowTable {
 public:
  // Each of `wanted` is a column, a group such as `money`, or `all`. Throws InputError for any other word.
  RowTable(const std::vector<Job>& jobs, const std::vector<std::string>& wanted);

  const std::vector<RowColumn>& columns() const { return columns_; }
  bool needs_ledger() const { return needs_ledger_; }

  // One for each column. A column that the arm lacks is missing in its rows.
  std::vector<ColumnSource> sources_for(const MatchSetup& arm, const std::vector<ArmTag>& tags,
                                        const LedgerLayout* layout) const;

 private:
  using Codes = std::map<std::variant<double, std::string>, std::int64_t>;

  struct Known {
    ArmColumn first;  // as the first arm to have it does, with the labels and reals of all
    Codes codes;
    std::size_t arms = 0;
    bool chosen = false;
  };

  void learn(ArmColumn own);
  void choose(const std::string& word);
  void choose(std::size_t index);
  void refuse_column(const std::string& word) const;

  std::vector<Known> known_;
  std::map<std::string, std::size_t> places_;  // in `known_`, by name
  std::size_t arms_ = 0;
  std::vector<RowColumn> columns_;
  bool needs_ledger_ = false;
};

}  // namespace lifesim
