// A run's games as typed arrays, which NumPy reads where they lie.
#pragma once

#include <pybind11/pybind11.h>

#include <variant>

#include "sim/run/rows/row_sink.h"

namespace lifesim::python {

struct FrameColumn {
  RowColumn about;
  // A category has the narrowest codes that pandas allows it, so that pandas keeps them without a copy.
  std::variant<std::vector<std::int8_t>, std::vector<std::int16_t>, std::vector<std::int32_t>,
               std::vector<std::int64_t>, std::vector<double>>
      values;
};

class Frame final : public RowSink {
 public:
  // A run that may stop early is not refused for rows that it may never play.
  explicit Frame(bool may_stop_early) : may_stop_early_(may_stop_early) {}

  void begin(const std::vector<RowColumn>& columns, std::uint64_t most_rows) override;
  void take(const RowBlock& block) override;

  std::vector<FrameColumn> release() { return std::move(columns_); }

 private:
  void check_room(std::uint64_t rows) const;

  bool may_stop_early_;
  std::vector<FrameColumn> columns_;
  std::uint64_t rows_ = 0;
  std::size_t row_bytes_ = 0;
};

void bind_frame_column(pybind11::module_& module);

}  // namespace lifesim::python
