#include "sim/analysis/learning/fit/design.h"

namespace lifesim::learning {
namespace {

constexpr float kMostUnits = 3e4;  // so that the square of a product of three is still a float

struct RowSource {
  const Evidence* evidence;
  std::size_t row;
};

std::vector<RowSource> dealt_rows(std::span<const Evidence> evidence) {
  std::vector<RowSource> rows;
  for (const Evidence& part : evidence) {
    for (std::size_t row = 0; row < part.comparisons->rows.size(); ++row) {
      if (part.comparisons->rows[row].gain != 0) rows.push_back({&part, row});
    }
  }
  std::vector<RowSource> dealt;
  dealt.reserve(rows.size());
  for (std::size_t fold = 0; fold < Design::kFolds; ++fold) {
    for (std::size_t row = fold; row < rows.size(); row += Design::kFolds) dealt.push_back(rows[row]);
  }
  return dealt;
}

}  // namespace

Design::Design(const Subject& subject, std::span<const Evidence> evidence) : sides(subject.is_yes_or_no() ? 1 : 2) {
  const std::vector<RowSource> sources = dealt_rows(evidence);
  const Eigen::Index count = std::ssize(sources);
  gains.resize(count);
  start_prefers.resize(count);
  for (Eigen::Index row = 0; row < count; ++row) {
    const Comparison& comparison = sources[row].evidence->comparisons->rows[sources[row].row];
    gains[row] = comparison.gain * static_cast<float>(sources[row].evidence->weight);
    start_prefers[row] = comparison.start_prefers;
  }
  for (int side = 0; side < sides; ++side) {
    inputs[side].resize(count, std::ssize(subject.inputs));
    bins[side].resize(count, std::ssize(subject.inputs));
  }
  for (Eigen::Index input = 0; input < std::ssize(subject.inputs); ++input) {
    std::array<std::span<const float>, 2> columns;
    for (int side = 0; side < sides; ++side) {
      for (Eigen::Index row = 0; row < count; ++row)
        inputs[side](row, input) = sources[row].evidence->comparisons->inputs[side][input][sources[row].row];
      columns[side] = {inputs[side].col(input).data(), sources.size()};
    }
    const Cuts& cut = cuts.emplace_back(cuts_for(columns[0], columns[1]));
    varies_by_option.push_back(sides == 1 || !std::ranges::equal(columns[0], columns[1]));
    for (int side = 0; side < sides; ++side) {
      bins[side].col(input).setZero();
      for (const double knot : cut.knots)
        bins[side].col(input) += (inputs[side].col(input) > static_cast<float>(knot)).cast<std::uint8_t>();
      inputs[side].col(input) =
          (inputs[side].col(input) / static_cast<float>(cut.unit)).min(kMostUnits).max(-kMostUnits);
    }
  }
}

void Design::work_out(const Product& product, int side, Eigen::Index first, Eigen::Ref<Eigen::ArrayXf> values) const {
  values.setOnes();
  for (const Factor& factor : product) {
    const auto input = inputs[side].col(factor.input).segment(first, values.size());
    const auto knot = static_cast<float>(factor.knot / cuts[factor.input].unit);
    switch (factor.shape) {
      case Factor::Shape::value: values *= input; break;
      case Factor::Shape::above: values *= (input > knot).cast<float>(); break;
      case Factor::Shape::at_most: values *= (input <= knot).cast<float>(); break;
      case Factor::Shape::equal: values *= (input == knot).cast<float>(); break;
      case Factor::Shape::excess: values *= (input - knot).max(0.0F); break;
      case Factor::Shape::shortfall: values *= (input - knot).min(0.0F); break;
    }
  }
}

Eigen::ArrayXf Design::lead_of(const Product& product) const {
  Eigen::ArrayXf a(rows());
  work_out(product, 0, 0, a);
  if (sides == 1) return a;
  Eigen::ArrayXf b(rows());
  work_out(product, 1, 0, b);
  return a - b;
}

double Design::unit_of(const Product& product) const {
  double unit = 1;
  for (const Factor& factor : product) unit *= factor.is_condition() ? 1 : cuts[factor.input].unit;
  return unit;
}

}  // namespace lifesim::learning
