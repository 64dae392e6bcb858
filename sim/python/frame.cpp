#include "sim/python/frame.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "sim/text/messages.h"

namespace lifesim::python {
namespace {

namespace py = pybind11;

decltype(FrameColumn::values) array_for(const RowColumn& column) {
  if (column.type == RowColumn::Type::category) {
    if (column.labels.size() < INT8_MAX) return std::vector<std::int8_t>();
    if (column.labels.size() < INT16_MAX) return std::vector<std::int16_t>();
    return std::vector<std::int32_t>();
  }
  // As pandas would read the CSV: only a float can be missing.
  if (column.type == RowColumn::Type::real || column.may_be_missing) return std::vector<double>();
  if (column.type == RowColumn::Type::count) return std::vector<std::int32_t>();
  return std::vector<std::int64_t>();
}

template <class Cell>
Cell frame_cell(const RowColumn& column, std::int64_t value) {
  if constexpr (std::is_floating_point_v<Cell>) {
    if (value == RowColumn::kMissing) return NAN;
    return column.type == RowColumn::Type::real ? column.reals[value] : static_cast<Cell>(value);
  }
  return static_cast<Cell>(value == RowColumn::kMissing ? -1 : value);
}

template <class Cell>
void append_cells(std::vector<Cell>& cells, const RowColumn& column, std::span<const std::int64_t> values) {
  const std::size_t start = cells.size();
  cells.resize(start + values.size());
  std::ranges::transform(values, cells.data() + start,
                         [&](std::int64_t value) { return frame_cell<Cell>(column, value); });
}

}  // namespace

void Frame::begin(const std::vector<RowColumn>& columns, std::uint64_t most_rows) {
  for (const RowColumn& column : columns) {
    columns_.push_back({column, array_for(column)});
    row_bytes_ += std::visit([](const auto& cells) { return sizeof(*cells.data()); }, columns_.back().values);
  }
  if (may_stop_early_) return;
  check_room(most_rows);
  for (FrameColumn& column : columns_) std::visit([&](auto& cells) { cells.reserve(most_rows); }, column.values);
}

void Frame::take(const RowBlock& block) {
  check_room(rows_ += block.rows);
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    FrameColumn& column = columns_[index];
    std::visit([&](auto& cells) { append_cells(cells, column.about, block.column(index)); }, column.values);
  }
}

// Linux grants more memory than it has, and then kills the process, notebook and all.
void Frame::check_room(std::uint64_t rows) const {
  static const double memory = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(getpagesize());
  const double needed = static_cast<double>(rows) * static_cast<double>(row_bytes_);
  if (needed <= 0.9 * memory) return;
  refuse("games()", fmt::format("the table needs {:.1f} GB, and this machine has {:.1f}", needed / 1e9, memory / 1e9),
         "Ask for fewer games or columns, or write them to a file with simulate(games_out=...).");
}

void bind_frame_column(py::module_& module) {
  const auto labels = [](const FrameColumn& column) -> py::object {
    if (column.about.type != RowColumn::Type::category) return py::none();
    py::list texts;
    for (const std::string& label : column.about.labels) texts.append(py::bytes(label));  // a file's name is any bytes
    return texts;
  };
  py::class_<FrameColumn>(module, "Column", py::buffer_protocol())
      .def_property_readonly("name", [](const FrameColumn& column) { return column.about.name; })
      .def_property_readonly("labels", labels)
      .def_buffer([](FrameColumn& column) {
        return std::visit([](auto& cells) { return py::buffer_info(cells.data(), std::ssize(cells)); }, column.values);
      });
}

}  // namespace lifesim::python
