// Games as data: a table with one row for each game and player, handed over in blocks of typed columns.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

namespace lifesim {

struct RowColumn {
  // Every value is a whole number. A `count` fits 32 bits, and an `amount` may need 64. The value of a `real` is an
  // index into `reals`, and that of a `category` an index into `labels`.
  enum class Type { count, amount, real, category };
  static constexpr std::int64_t kMissing = std::numeric_limits<std::int64_t>::min();

  std::string name;
  Type type = Type::count;
  bool may_be_missing = false;
  std::vector<std::string> labels;  // distinct, and as the user wrote them
  std::vector<double> reals;
};

struct RowBlock {
  std::size_t rows = 0;
  std::vector<std::int64_t> values;  // column after column
  std::string prepared;              // the sink's own

  std::span<const std::int64_t> column(std::size_t index) const { return {values.data() + index * rows, rows}; }
};

class RowSink {
 public:
  virtual ~RowSink() = default;

  // Called once, first. A run that stops early, or at a precision, has fewer rows than `most_rows`.
  virtual void begin(const std::vector<RowColumn>& columns, std::uint64_t most_rows) = 0;
  // For work that can be shared: called on any thread and in any order, before the block is taken.
  virtual void prepare(RowBlock& /*block*/) const {}
  // Called in the order of the rows, on the thread that called `run`.
  virtual void take(const RowBlock& block) = 0;
};

}  // namespace lifesim
