#include "sim/analysis/experiments/landing_gains.h"

#include <algorithm>
#include <unordered_map>

#include "sim/run/packing.h"
#include "sim/stats/intervals.h"

namespace lifesim {
namespace {

struct TurnsWon {
  std::int64_t turns = 0;
  std::int64_t wins = 0;  // in sixtieths

  void add(const TurnsWon& other) { *this = {turns + other.turns, wins + other.wins}; }
  TurnsWon without(const TurnsWon& part) const { return {turns - part.turns, wins - part.wins}; }
};

// The turns from one row that landed on another, or with kAnywhere all that left it.
struct Trip {
  static constexpr int kAnywhere = -1;
  int from = 0;  // -1 off the board
  int to = kAnywhere;

  auto operator<=>(const Trip&) const = default;
};

struct TripWon {
  Trip trip;
  TurnsWon won;
};

struct TripHash {
  std::size_t operator()(const Trip& trip) const { return std::hash<int>()(trip.from * (kMaxSpaces + 1) + trip.to); }
};

using TripTally = std::unordered_map<Trip, TurnsWon, TripHash>;

class TripCounter final : public Listener {
 public:
  explicit TripCounter(bool has_cars) : has_cars_(has_cars) {}

  void game_begins(const SeatOrder& /*order*/) override {
    trips_.clear();
    turn_begins_ = 0;
    for (auto& cars : places_) cars.fill(-1);
  }

  void on(const Event& event) override {
    const int car = std::max(event.car, 0);
    if (event.kind == EventKind::turn) {
      mover_ = event.seat;
      origins_ = places_[mover_];
      turn_begins_ = trips_.size();
    }
    if (event.seat == mover_ && event.kind == EventKind::spin && !has_cars_) note({origins_[car]});
    if (event.seat == mover_ && event.kind == EventKind::land) {
      note({origins_[car]});
      note({origins_[car], event.item});
    }
    const bool leaves_track = event.kind == EventKind::note && event.car >= 0;
    if (event.kind == EventKind::land || event.kind == EventKind::pass || leaves_track)
      places_[event.seat][car] = event.item;
  }

  void add_game(const BySeat<int>& wins, TripTally& tally) const {
    for (const auto& [seat, trip] : trips_) tally[trip].add({1, wins[seat]});
  }

 private:
  static constexpr int kMostCars = 4;

  void note(Trip trip) {
    const std::pair entry{mover_, trip};
    if (std::ranges::count(std::span(trips_).subspan(turn_begins_), entry) == 0) trips_.push_back(entry);
  }

  bool has_cars_;
  int mover_ = 0;
  BySeat<std::array<int, kMostCars>> places_{};
  std::array<int, kMostCars> origins_{};
  std::vector<std::pair<int, Trip>> trips_;
  std::size_t turn_begins_ = 0;
};

// Not a number for a row that was never landed on.
std::vector<double> gains_without(const std::map<Trip, TurnsWon>& all, const TripTally& left_out, std::size_t rows) {
  std::vector<double> gains(rows);
  std::vector<double> landings(rows);
  double usual = 0;  // the trips from a row come together, and the first of them is to anywhere
  for (const auto& [trip, whole] : all) {
    const auto part = left_out.find(trip);
    const TurnsWon kept = part == left_out.end() ? whole : whole.without(part->second);
    const auto turns = static_cast<double>(kept.turns);
    const double wins = static_cast<double>(kept.wins) / kWholeWin;
    if (trip.to == Trip::kAnywhere) usual = wins / std::max(turns, 1.0);
    if (trip.to == Trip::kAnywhere) continue;
    gains[trip.to] += wins - turns * usual;
    landings[trip.to] += turns;
  }
  std::ranges::transform(gains, landings, gains.begin(), std::divides{});
  return gains;
}

}  // namespace

// A player's turns share one win, so the error is the jackknife's, over batches of whole games.
std::vector<Estimate> landing_gains(const MatchSetup& match, std::uint64_t games, Runner& runner) {
  constexpr std::uint64_t kBatches = 32;
  constexpr std::int64_t kFewestLandings = 100;
  const std::unique_ptr<Match> table = runner.bind(match);
  runner.show_progress("following the landings", 0);
  const std::vector<std::string> played = runner.share_out(kBatches, [&](std::size_t batch) {
    TripCounter counter(match.edition->spec->with_own_rules == nullptr);
    TripTally tally;
    for (std::uint64_t game = batch; game < games && !runner.interrupted(); game += kBatches)
      counter.add_game(table->watch(game, counter).wins(static_cast<int>(match.lineup.size())), tally);
    std::vector<TripWon> trips;
    for (const auto& [trip, won] : tally) trips.push_back({trip, won});
    return bytes_of(trips);
  });
  const std::size_t rows = match.edition->data.board.size();
  std::vector<Estimate> estimates(rows);
  if (runner.interrupted()) return estimates;
  runner.count_games(games);

  std::map<Trip, TurnsWon> all;
  std::vector<std::int64_t> landings(rows);
  std::vector<TripTally> batches(kBatches);
  for (std::size_t batch = 0; batch < kBatches; ++batch) {
    for (const auto& [trip, won] : values_in<TripWon>(played[batch])) {
      all[trip].add(batches[batch][trip] = won);
      if (trip.to != Trip::kAnywhere) landings[trip.to] += won.turns;
    }
  }
  const std::vector<double> gains = gains_without(all, {}, rows);
  std::vector<double> squares(rows);
  for (const TripTally& batch : batches) {
    for (std::size_t row = 0; const double gain : gains_without(all, batch, rows)) {
      squares[row] += (gain - gains[row]) * (gain - gains[row]);
      ++row;
    }
  }
  for (std::size_t row = 0; row < rows; ++row) {
    if (landings[row] >= kFewestLandings && std::isfinite(squares[row]))
      estimates[row] = estimate_mean({gains[row], squares[row] * (kBatches - 1) / kBatches, kBatches});
  }
  return estimates;
}

}  // namespace lifesim
