#include "engine/track/track.h"

#include <algorithm>

#include "engine/core/in_order.h"
#include "engine/track/own_keys.h"

namespace lifesim {

namespace {

// A board without routes has one start for both.
int start_of(const EditionData& data, std::string_view kind) {
  const std::vector<int> rows = rows_of_kind(data.board, kind);
  return rows.empty() ? rows_of_kind(data.board, "start").front() : rows.front();
}

bool all_lead_to(const Links& links, std::vector<int> found) {
  Links ways_in(links.size());
  for (int row = 0; row < std::ssize(links); ++row) {
    for (const int next : links[row]) ways_in[next].push_back(row);
  }
  std::vector<bool> leads(links.size());
  for (std::size_t done = 0; done < found.size(); ++done) {
    for (const int row : ways_in[found[done]]) {
      if (!leads[row]) found.push_back(row);
      leads[row] = true;
    }
  }
  return found.size() == links.size();
}

}  // namespace

std::vector<KindSpec> track_kinds() {
  using List = InOrder<KindSpec, 0, kTrackKinds>;
  return List::after({}, List::at<kPlain>({"plain", "No effect"}),
                     List::at<kStartCollege>({"start_college", "Where the college route begins", {}, true}),
                     List::at<kStartCareer>({"start_career", "Where the career route begins", {}, true}),
                     List::at<kPayDay>({"pay_day", "Pays the salary, whether landed on or passed"}),
                     List::at<kRetire>({"retire", "Where every route ends", {}, true}));
}

std::vector<RouteSpec> track_routes() {
  return {{"college", "yes", "start_college", "graduate", "degree"},
          {"career", "no", "start_career", "career player", ""}};
}

Track::Track(const EditionData& data, const std::vector<KindSpec>& kinds)
    : links_(link_rows(data.board, false)),
      size_(static_cast<int>(links_.size())),
      order_(route_order(links_)),
      spinner_(data.rules.small("spinner")),
      bumping_(data.rules.text("occupied") == "bump"),
      start_college_(start_of(data, "start_college")),
      start_career_(start_of(data, "start_career")) {
  for (const Record& row : data.board) {
    kinds_.push_back(std::max<int>(index_by_name(kinds, row.text("kind")), kPlain));  // as an edition's own kind is
    stops_.push_back(kinds[kinds_.back()].landmark || own::is_own_stop(data, row));
  }
  kinds_.push_back(kPlain);  // for `nowhere`
  for (const std::vector<int>& next : links_) {
    for (const int space : next) {
      if (space == start_college_ || space == start_career_) stops_[space] = own::is_own_stop(data, data.board[space]);
    }
  }
  if (goes_round_) always_ends_ = all_lead_to(links_, rows_of_kind(data.board, "retire"));

  constexpr int kAsk = -1;
  for (int space = 0; space < size(); ++space) add_hops(space, links_[space].size() == 1 ? links_[space][0] : kAsk);
  for (int space = 0; space < size(); ++space) {
    first_branch_.push_back(static_cast<int>(hops_.size()) / spinner_);
    if (links_[space].size() < 2) continue;
    for (const int branch : links_[space]) add_hops(space, branch);
  }

  const auto whole = [](const std::vector<double>& values) {
    return std::vector<std::int32_t>(values.begin(), values.end());
  };
  distances_ = whole(fold_ahead([](int /*space*/) { return 1.0; }, Pick::least));
  distances_[nowhere()] = kMaxSpaces + 1;  // ahead of nobody
  sure_pay_days_ = whole(fold_ahead([&](int space) { return kinds_[space] == kPayDay ? 1.0 : 0.0; }, Pick::least));
}

// Walks on from `from` one step at a time, noting where each number of steps would end.
void Track::add_hops(int from, int first_step) {
  int space = from;
  int onward = first_step;
  int pay_days = 0;
  int steps_left = 0;
  bool stopped = links_[from].empty();
  for (int steps = 1; steps <= spinner_; ++steps) {
    if (!stopped && onward < 0) {
      ++steps_left;
    } else if (!stopped) {
      space = onward;
      pay_days += kinds_[space] == kPayDay;
      stopped = stops_[space];
      onward = links_[space].size() == 1 ? links_[space][0] : -1;
    }
    const int bumps = bumping_ && !stopped && steps_left == 0;
    hops_.push_back(space | kinds_[space] << Hop::kKindShift | pay_days << Hop::kPayDaysShift |
                    steps_left << Hop::kStepsLeftShift | bumps << Hop::kBumpsShift);
  }
}

std::vector<double> Track::fold_ahead(const Weight& weight, Pick pick) const {
  const auto fold = [pick](double so_far, double value, std::size_t seen) {
    if (seen == 0) return value;
    if (pick == Pick::mean) return so_far + (value - so_far) / static_cast<double>(seen + 1);
    return pick == Pick::least ? std::min(so_far, value) : std::max(so_far, value);
  };
  std::vector<double> totals(size() + 1);
  // Where a loop leads on to the end, the totals settle after some sweeps.
  constexpr int kSweepsOfLoops = 200;
  for (int sweep = 0; sweep < (goes_round_ && always_ends_ ? kSweepsOfLoops : 1); ++sweep) {
    for (auto space = order_.rbegin(); space != order_.rend(); ++space) {
      double total = 0;
      for (std::size_t seen = 0; const int next : links_[*space])
        total = fold(total, weight(next) + totals[next], seen++);
      totals[*space] = total;
    }
  }
  totals[nowhere()] = fold(totals[start_college_], totals[start_career_], 1);
  return totals;
}

std::vector<double> Track::ahead(const Weight& weight) const { return fold_ahead(weight, Pick::mean); }

std::vector<double> Track::ahead(int kind) const {
  return ahead([&](int space) { return kinds_[space] == kind ? 1.0 : 0.0; });
}

std::vector<double> Track::onward(const Weight& weight) const {
  std::vector<double> totals = ahead(weight);
  for (int space = 0; space < size(); ++space) totals[space] += weight(space);
  return totals;
}

double Track::heaviest_route(const Weight& weight) const { return fold_ahead(weight, Pick::most)[nowhere()]; }

}  // namespace lifesim
