#include "sim/analysis/learning/fit/screen.h"

namespace lifesim::learning {
namespace {

using ByParent = Eigen::Array<float, kParents, 1>;
using Pulled = Eigen::Array<float, kParents, Eigen::Dynamic>;  // by parent, then row

constexpr Eigen::Index kRowsAtOnce = 128;
constexpr float kLeastSteadiness = 6;  // a squared t statistic
constexpr int kMostForOneInput = 4;

// The pulls on each parent among the rows of one bin: summed, and summed times the input.
struct BinSums {
  ByParent plain = ByParent::Zero();
  ByParent times_input = ByParent::Zero();
};
using InputSums = std::array<BinSums, Cuts::kMostBins>;

// A factor's sum, over the folds.
struct Trend {
  Factor factor;
  ByParent sum = ByParent::Zero();
  ByParent squares = ByParent::Zero();

  ByParent steadiness() const {
    constexpr float kFolds = Design::kFolds;
    const ByParent spread = (squares - sum.square() / kFolds).max(squares * 1e-4F) * (kFolds / (kFolds - 1));
    return (spread > 0).select(sum.square() / spread, 0.0F);
  }
};

void add_rows(const Design& design, const std::vector<Product>& parents, const Eigen::ArrayXf& pulls,
              Eigen::Index first, Eigen::Index count, std::vector<InputSums>& sums) {
  std::array<Pulled, 2> pulled{Pulled::Zero(kParents, count), Pulled::Zero(kParents, count)};
  Eigen::ArrayXf values(count);
  for (int side = 0; side < design.sides; ++side) {
    for (Eigen::Index parent = 0; parent < std::ssize(parents); ++parent) {
      design.work_out(parents[parent], side, first, values);
      pulled[side].row(parent) = values * pulls.segment(first, count) * (side == 0 ? 1.0F : -1.0F);
    }
  }
  const Pulled both = pulled[0] + pulled[1];
  for (Eigen::Index input = 0; input < std::ssize(sums); ++input) {
    if (design.cuts[input].knots.empty()) continue;
    const int sides = design.varies_by_option[input] ? design.sides : 1;
    for (int side = 0; side < sides; ++side) {
      const Pulled& from = sides == 1 ? both : pulled[side];
      for (Eigen::Index row = 0; row < count; ++row) {
        BinSums& bin = sums[input][design.bins[side](first + row, input)];
        bin.plain += from.col(row);
        bin.times_input += from.col(row) * design.inputs[side](first + row, input);
      }
    }
  }
}

// Meets the factors in the same order for every fold.
void add_fold(int input, const Cuts& cuts, const InputSums& bins, std::vector<Trend>& trends) {
  std::size_t next = 0;
  const auto add = [&](Factor::Shape shape, double knot, const ByParent& sum) {
    if (next == trends.size()) trends.push_back({{input, shape, knot}});
    trends[next].sum += sum;
    trends[next++].squares += sum.square();
  };
  InputSums from{};  // each bin and those above it
  from[cuts.bins() - 1] = bins[cuts.bins() - 1];
  for (int bin = cuts.bins() - 2; bin >= 0; --bin)
    from[bin] = {from[bin + 1].plain + bins[bin].plain, from[bin + 1].times_input + bins[bin].times_input};
  add(Factor::Shape::value, 0, from[0].times_input);
  BinSums below;
  for (int bin = 0; bin + 1 < cuts.bins(); ++bin) {
    const double knot = cuts.knots[bin];
    const auto in_units = static_cast<float>(knot / cuts.unit);
    below = {below.plain + bins[bin].plain, below.times_input + bins[bin].times_input};
    add(Factor::Shape::above, knot, from[bin + 1].plain);
    add(Factor::Shape::at_most, knot, below.plain);
    if (bin > 0 && !cuts.values.empty()) add(Factor::Shape::equal, cuts.values[bin], bins[bin].plain);
    if (cuts.bins() == 2) continue;
    add(Factor::Shape::excess, knot, from[bin + 1].times_input - from[bin + 1].plain * in_units);
    add(Factor::Shape::shortfall, knot, below.times_input - below.plain * in_units);
  }
}

struct Prospect {
  float steadiness = kLeastSteadiness;
  Product product;
};

// Neighbouring knots are much alike, so each parent puts forward only its best factor of an input.
void add_prospects(const std::vector<Trend>& trends, const std::vector<Product>& parents, std::vector<Prospect>& all) {
  constexpr float kFavourForPlainValues = 1.2F;
  std::vector<Prospect> best(parents.size());
  for (const Trend& trend : trends) {
    const ByParent steadiness =
        trend.steadiness() * (trend.factor.shape == Factor::Shape::value ? kFavourForPlainValues : 1.0F);
    for (Eigen::Index parent = 0; parent < std::ssize(parents); ++parent) {
      if (!(steadiness[parent] > best[parent].steadiness)) continue;
      best[parent] = {steadiness[parent], parents[parent]};
      best[parent].product.insert(std::ranges::upper_bound(best[parent].product, trend.factor), trend.factor);
    }
  }
  // A factor by itself is cheapest, so it stays in the running.
  std::ranges::stable_sort(best.begin() + 1, best.end(), std::greater(), &Prospect::steadiness);
  best.resize(std::min<std::size_t>(best.size(), kMostForOneInput));
  std::ranges::copy_if(best, std::back_inserter(all), [](const Prospect& one) { return !one.product.empty(); });
}

}  // namespace

std::vector<Product> promising_products(const Design& design, const std::vector<Product>& parents,
                                        const Eigen::ArrayXf& pulls, std::size_t wanted) {
  const std::size_t inputs = design.cuts.size();
  std::vector<std::vector<Trend>> trends(inputs);
  for (int fold = 0; fold < Design::kFolds; ++fold) {
    std::vector<InputSums> sums(inputs);
    const Eigen::Index end = design.first_of_fold(fold + 1);
    for (Eigen::Index first = design.first_of_fold(fold); first < end; first += kRowsAtOnce)
      add_rows(design, parents, pulls, first, std::min(kRowsAtOnce, end - first), sums);
    for (std::size_t input = 0; input < inputs; ++input) {
      if (!design.cuts[input].knots.empty())
        add_fold(static_cast<int>(input), design.cuts[input], sums[input], trends[input]);
    }
  }
  std::vector<Prospect> prospects;
  for (const std::vector<Trend>& of_input : trends) add_prospects(of_input, parents, prospects);
  std::ranges::stable_sort(prospects, std::greater(), &Prospect::steadiness);
  std::vector<Product> products;
  for (Prospect& prospect : prospects) {
    if (products.size() < wanted && std::ranges::count(products, prospect.product) == 0)
      products.push_back(std::move(prospect.product));
  }
  return products;
}

}  // namespace lifesim::learning
