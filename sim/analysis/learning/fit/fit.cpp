#include "sim/analysis/learning/fit/fit.h"

#include <cmath>

#include "sim/analysis/learning/fit/screen.h"
#include "sim/analysis/learning/fit/shorten.h"

namespace lifesim::learning {
namespace {

constexpr Eigen::Index kFewestRows = 8;
constexpr Eigen::Index kRowsToShortenBy = 16'000;
constexpr int kScans = 4;
constexpr std::size_t kProspects = 48;
constexpr int kMostCharacters = 4000;
constexpr double kDoubtsInAClearLead = 3;
constexpr double kWidestLead = 8;  // that one summand is expected to give

// What a summand must gain, as a chi-squared statistic. Thousands are tried, and more of the long ones.
constexpr double kBar = 6;
constexpr double kBarForEachStep = 1;
constexpr double kPartOfBarToStay = 0.6;
constexpr double kWorstSetback = 30;

struct Column {
  Product product;
  Eigen::ArrayXf leads;
  Bulk bulk;
  double ridge = 0;
  double weight = 0;
};

class Fitter {
 public:
  Fitter(const Subject& subject, const Design& design)
      : subject_(subject), design_(design), stakes_(design.gains.abs()), votes_(design.gains.sign()) {}

  Score fit(const Score& earlier) {
    adopt(earlier);
    improve_weights();
    for (int scan = 0; scan < (earlier.empty() ? 2 * kScans : kScans); ++scan) {
      const Score before = score();
      const double loss_before = loss();
      const std::vector<Product> prospects =
          promising_products(design_, parents(scan), unexplained_pulls(), kProspects);
      offer({});
      if (scan == 0) offer_start();
      for (const Product& product : prospects) offer(product);
      choose_columns(before.size());
      improve_weights();
      // The quadratic ignores rows with a wide lead, and now and then a change upsets many of them.
      if (scan > 0 && loss() > loss_before + kWorstSetback * noise()) adopt(before);
    }
    improve_weights();
    return score();
  }

  Eigen::ArrayXf leads() const {
    Eigen::ArrayXf sum = Eigen::ArrayXf::Zero(design_.rows());
    for (const Column& column : columns_) {
      if (column.weight != 0) sum += column.leads * static_cast<float>(column.weight);
    }
    return sum;
  }

  // Much of a score says only how clear a choice is. This drops the summands that change too few choices.
  Score shorten(double price_of_a_step) {
    Stepwise stepwise = quadratic();
    stepwise.take_first(std::ssize(columns_));
    target_ = curvature_.lazyProduct(weights());  // the nearest to the present score, and not a further step from it
    const Eigen::Index rows = std::min(design_.rows(), kRowsToShortenBy);
    Eigen::MatrixXf parts(rows, columns_.size());
    std::vector<int> steps;
    for (const Column& column : columns_) {
      parts.col(std::ssize(steps)) = column.leads.head(rows);
      steps.push_back(column.bulk.steps);
    }
    const Eigen::ArrayXf lead = leads().head(rows);
    const Eigen::ArrayXf expected = stakes_.head(rows) * lead / (1 + lead.square()).sqrt();
    if (!drop_idle_columns(stepwise, target_, {parts, expected, steps}, price_of_a_step)) return score();
    set_weights(stepwise.solve(target_));
    std::erase_if(columns_, [](const Column& column) { return column.weight == 0; });
    return score();
  }

  // About the standard error of a lead, with some allowance for the summands that are yet to be found.
  double doubt() const {
    constexpr double kSummandsToCome = 10;
    return std::sqrt((static_cast<double>(columns_.size()) + kSummandsToCome) * noise() / curvatures_.sum());
  }

 private:
  Score score() const {
    Score sum;
    for (const Column& column : columns_)
      sum.push_back({column.product, column.weight / design_.unit_of(column.product)});
    return sum;
  }

  void adopt(const Score& sum) {
    columns_.clear();
    for (const Summand& summand : sum) offer(summand.product, summand.weight * design_.unit_of(summand.product));
  }

  double noise() const {
    return std::max<double>(slopes_.square().sum() / curvatures_.sum(), stakes_.mean() / kWidestLead);
  }

  void offer(const Product& product, double weight = 0) {
    if (std::ranges::count(columns_, product, &Column::product) > 0) return;
    Column column{product, design_.lead_of(product), bulk_of(product, subject_.inputs), 0, weight};
    const auto used = static_cast<double>((column.leads != 0).count());
    if (used == 0) return;
    const double typical = column.leads.abs().sum() / used;
    column.ridge = stakes_.mean() * typical * typical / (kWidestLead * kWidestLead);
    columns_.push_back(std::move(column));
  }

  void offer_start() {
    for (int input = 0; input < std::ssize(subject_.inputs); ++input) {
      if (subject_.inputs[input].kind >= Input::Kind::part_of_rules) offer({{input}});
    }
  }

  // The empty product first. Then those in the score, they less a factor, and what differs between options, in turns.
  std::vector<Product> parents(int scan) const {
    std::vector<Product> all;
    const auto add = [&](const Product& product) {
      if (!product.empty() && product.size() < kMostFactors && std::ranges::count(all, product) == 0)
        all.push_back(product);
    };
    for (const Column& column : columns_) {
      add(column.product);
      for (std::size_t left_out = 0; left_out < column.product.size(); ++left_out) {
        Product rest = column.product;
        rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(left_out));
        add(rest);
      }
    }
    for (int input = 0; input < std::ssize(subject_.inputs); ++input) {
      const Cuts& cuts = design_.cuts[input];
      if (design_.varies_by_option[input] && !cuts.knots.empty() &&
          subject_.inputs[input].kind != Input::Kind::whole_start)
        add({{input}});
    }
    std::vector<Product> chosen{{}};
    const std::size_t turn = (design_.rows() + scan) * (kParents - 1);
    for (std::size_t place = 0; place < std::min<std::size_t>(all.size(), kParents - 1); ++place)
      chosen.push_back(all[(turn + place) % all.size()]);
    return chosen;
  }

  double loss() const {
    const Eigen::ArrayXf lead = leads();
    double sum = (stakes_ * ((1 + lead.square()).sqrt() - lead * votes_)).cast<double>().sum();
    for (const Column& column : columns_) sum += column.ridge * column.weight * column.weight / 2;
    return sum;
  }

  // The loss near the present weights, as a quadratic whose minimum a Stepwise finds.
  Stepwise quadratic() {
    const Eigen::ArrayXf lead = leads();
    const Eigen::ArrayXf nearness = (1 + lead.square()).sqrt().inverse();
    slopes_ = stakes_ * (votes_ - lead * nearness);
    curvatures_ = stakes_ * nearness.cube();
    const Eigen::Index size = std::ssize(columns_);
    constexpr Eigen::Index kBlock = 512;  // summed in floats
    Eigen::MatrixXd& curvature = curvature_ = Eigen::MatrixXd::Zero(size, size);
    Eigen::MatrixXf block(kBlock, size);
    Eigen::MatrixXf part(size, size);
    const Eigen::ArrayXf roots = curvatures_.sqrt();
    for (Eigen::Index first = 0; first < design_.rows() && size > 0; first += kBlock) {
      const Eigen::Index count = std::min(kBlock, design_.rows() - first);
      for (Eigen::Index index = 0; index < size; ++index)
        block.col(index).head(count) = columns_[index].leads.segment(first, count) * roots.segment(first, count);
      part.setZero();
      part.selfadjointView<Eigen::Lower>().rankUpdate(block.topRows(count).transpose());
      curvature += part.cast<double>();
    }
    curvature.triangularView<Eigen::StrictlyUpper>() = curvature.transpose().eval();
    const Eigen::ArrayXf aims = slopes_ + curvatures_ * lead;
    target_.resize(size);
    for (Eigen::Index index = 0; index < size; ++index) {
      curvature(index, index) += columns_[index].ridge;
      target_[index] = (columns_[index].leads * aims).cast<double>().sum();
    }
    return {curvature, target_};
  }

  Eigen::VectorXd weights() const {
    Eigen::VectorXd all(columns_.size());
    for (Eigen::Index index = 0; index < all.size(); ++index) all[index] = columns_[index].weight;
    return all;
  }

  void set_weights(const Eigen::VectorXd& all) {
    for (Eigen::Index index = 0; index < all.size(); ++index) columns_[index].weight = all[index];
  }

  // The best of the whole way to these weights, a half of it, a quarter and so on.
  void move_towards(const Eigen::VectorXd& wanted) {
    constexpr int kMostHalvings = 14;
    const Eigen::VectorXd present = weights();
    Eigen::VectorXd best = present;
    double least = loss();
    for (int halvings = 0; halvings < kMostHalvings; ++halvings) {
      const Eigen::VectorXd tried = present + (wanted - present) / (1 << halvings);
      set_weights(tried);
      const double now = loss();
      if (!(now < least) && best != present) break;
      if (now < least) std::tie(best, least) = std::pair(tried, now);
    }
    set_weights(best);
  }

  // Newton's step is lost where the leads are both wide and wrong, so they are narrowed first while that helps.
  void improve_weights() {
    for (double least = loss();;) {
      set_weights(weights() / 2);
      const double narrowed = loss();
      if (!(narrowed < least)) break;
      least = narrowed;
    }
    set_weights(weights() * 2);
    Stepwise stepwise = quadratic();
    stepwise.take_first(std::ssize(columns_));
    move_towards(stepwise.solve(target_));
  }

  // In each fold, less what the present columns could answer there. A product that is much like them is then judged by
  // what it adds.
  Eigen::ArrayXf unexplained_pulls() {
    Stepwise stepwise = quadratic();
    stepwise.take_first(std::ssize(columns_));
    Eigen::ArrayXf pulls = slopes_;
    Eigen::VectorXd target(columns_.size());
    for (int fold = 0; fold < Design::kFolds; ++fold) {
      const Eigen::Index first = design_.first_of_fold(fold);
      const Eigen::Index count = design_.first_of_fold(fold + 1) - first;
      for (Eigen::Index index = 0; index < target.size(); ++index)
        target[index] = (columns_[index].leads.segment(first, count) * slopes_.segment(first, count)).sum();
      const Eigen::VectorXd change = stepwise.solve(target) * Design::kFolds;
      for (Eigen::Index index = 0; index < target.size(); ++index) {
        pulls.segment(first, count) -= columns_[index].leads.segment(first, count) * curvatures_.segment(first, count) *
                                       static_cast<float>(change[index]);
      }
    }
    return pulls;
  }

  bool fits(const Stepwise& stepwise) const {
    int characters = 0;
    for (Eigen::Index index = 0; index < std::ssize(columns_); ++index)
      characters += stepwise.has(index) ? columns_[index].bulk.characters : 0;
    return characters <= kMostCharacters;
  }

  // The first `known` columns are in the score already.
  void choose_columns(std::size_t known) {
    Stepwise stepwise = quadratic();
    stepwise.take_first(static_cast<Eigen::Index>(known));
    const double chance = noise();
    const auto merit = [&](Eigen::Index index) {
      const int steps = columns_[index].bulk.steps;
      const double bar = chance * (columns_[index].product.empty() ? 1 : kBar + kBarForEachStep * steps);
      return stepwise.worth_of(index) / bar;
    };
    std::vector<bool> tried(columns_.size());
    for (bool added = true; added;) {
      Eigen::Index best = -1;
      for (Eigen::Index index = 0; index < std::ssize(columns_); ++index) {
        if (!tried[index] && stepwise.can_take(index) && merit(index) > (best < 0 ? 1 : merit(best))) best = index;
      }
      added = best >= 0;
      if (added) stepwise.toggle(best);
      if (added) tried[best] = true;
      while (true) {
        Eigen::Index worst = -1;
        for (Eigen::Index index = 0; index < std::ssize(columns_); ++index) {
          if (stepwise.has(index) && (worst < 0 || merit(index) < merit(worst))) worst = index;
        }
        if (worst < 0 || (merit(worst) >= kPartOfBarToStay && fits(stepwise))) break;
        stepwise.toggle(worst);
      }
    }
    keep_taken(stepwise);
  }

  void keep_taken(const Stepwise& stepwise) {
    const Eigen::VectorXd solved = stepwise.solve(target_);
    std::vector<Column> kept;
    std::vector<double> wanted;
    for (Eigen::Index index = 0; index < std::ssize(columns_); ++index) {
      if (!stepwise.has(index)) continue;
      kept.push_back(std::move(columns_[index]));
      wanted.push_back(solved[index]);
    }
    columns_ = std::move(kept);
    move_towards(Eigen::Map<const Eigen::VectorXd>(wanted.data(), std::ssize(wanted)));
    std::erase_if(columns_, [](const Column& column) { return column.weight == 0; });
  }

  const Subject& subject_;
  const Design& design_;
  Eigen::ArrayXf stakes_;
  Eigen::ArrayXf votes_;
  std::vector<Column> columns_;

  // Of the last quadratic: by row, the slope and the curvature of the loss, and by column.
  Eigen::ArrayXf slopes_;
  Eigen::ArrayXf curvatures_;
  Eigen::MatrixXd curvature_;
  Eigen::VectorXd target_;
};

// The score was fitted to these very rows, so it must beat a simpler rule clearly.
std::optional<std::string> simpler_rule(const Subject& subject, const Design& design, const Eigen::ArrayXf& leads,
                                        bool presumes_yes) {
  const double clearly = presumes_yes ? 4 : 1;  // standard errors
  std::vector<std::pair<std::string, Eigen::ArrayXf>> rules;
  if (subject.is_yes_or_no() && !presumes_yes) rules.emplace_back("no", Eigen::ArrayXf::Constant(design.rows(), -1));
  if (subject.is_yes_or_no()) rules.emplace_back("yes", Eigen::ArrayXf::Ones(design.rows()));
  if (!presumes_yes && subject.start_rule != "random") rules.emplace_back(subject.start_rule, design.start_prefers);
  std::optional<std::string> best;
  double least_loss = 0;
  for (const auto& [rule, prefers] : rules) {
    const Eigen::ArrayXd losses = (design.gains * (leads.sign() - prefers)).cast<double>();
    const double loss = losses.sum();
    if (loss > clearly * std::sqrt(losses.square().sum()) || (best && loss >= least_loss)) continue;
    best = rule;
    least_loss = loss;
  }
  return best;
}

}  // namespace

Fitted fit_rule(const Subject& subject, std::span<const Evidence> evidence, const Score& earlier,
                const Thrift& thrift) {
  const Design design(subject, evidence);
  if (design.rows() < kFewestRows) return {};
  Fitter fitter(subject, design);
  Fitted fitted{fitter.fit(earlier)};
  fitted.clear_lead = std::min(1.0, kDoubtsInAClearLead * fitter.doubt());
  const Score brief = fitter.shorten(thrift.price_of_a_step);
  const std::string rule =
      brief.empty() ? "" : score_text(brief, subject.inputs) + (subject.is_yes_or_no() ? " > 0" : "");
  fitted.rule = simpler_rule(subject, design, fitter.leads(), thrift.presumes_yes).value_or(rule);
  return fitted;
}

}  // namespace lifesim::learning
