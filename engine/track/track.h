// The track of the SpongeBob and classic games, with every move worked out beforehand.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/core/board_links.h"
#include "engine/core/game_spec.h"

namespace lifesim {

// Every track game lists these kinds first.
enum TrackKind { kPlain, kStartCollege, kStartCareer, kPayDay, kRetire, kTrackKinds };
std::vector<KindSpec> track_kinds();
std::vector<RouteSpec> track_routes();

// Where some steps lead, packed in a word so that one load, or one gather, makes a move.
struct Hop {
  static constexpr int kSpaceBits = 13;
  static constexpr int kKindShift = kSpaceBits;
  static constexpr int kKindBits = 5;
  static constexpr int kPayDaysShift = kKindShift + kKindBits;
  static constexpr int kCountBits = 6;
  static constexpr int kStepsLeftShift = kPayDaysShift + kCountBits;
  static constexpr int kBumpsShift = kStepsLeftShift + kCountBits;

  static_assert(kMaxSpaces < 1 << kSpaceBits && kMaxSpinner < 1 << kCountBits && kBumpsShift < 31);

  std::int32_t bits = 0;

  int space() const { return field(0, kSpaceBits); }
  int kind() const { return field(kKindShift, kKindBits); }
  int pay_days() const { return field(kPayDaysShift, kCountBits); }
  int steps_left() const { return field(kStepsLeftShift, kCountBits); }  // above 0: waiting on a fork
  bool bumps() const { return field(kBumpsShift, 1) != 0; }              // another pawn here would push this one on

 private:
  int field(int shift, int width) const { return bits >> shift & ((1 << width) - 1); }
};

class Track {
 public:
  using Weight = std::function<double(int space)>;

  Track(const EditionData& data, const std::vector<KindSpec>& kinds);

  int size() const { return size_; }
  int nowhere() const { return size(); }  // before the first turn
  int spinner() const { return spinner_; }
  int start(bool college) const { return college ? start_college_ : start_career_; }
  int kind(int space) const { return kinds_[space]; }
  bool is_stop(int space) const { return stops_[space]; }
  bool goes_round() const { return goes_round_; }
  bool always_ends() const { return always_ends_; }  // `retire` can be reached from every space
  bool bumping() const { return bumping_; }
  const std::vector<int>& next(int space) const { return links_[space]; }

  // A move sets out from a path: a space, or one branch of a fork.
  int branch_path(int fork, int branch) const { return first_branch_[fork] + branch; }
  Hop hop(int path, int steps) const { return {hops_[path * spinner_ + steps - 1]}; }

  // These tables have an entry for `nowhere` too. On a ring that never ends, they look as far as the end of the lap.
  const std::vector<std::int32_t>& distances() const { return distances_; }          // to retire, by the shortest route
  const std::vector<std::int32_t>& sure_pay_days() const { return sure_pay_days_; }  // ahead, by the poorest route
  // The weight still ahead of each space, with forks split evenly.
  std::vector<double> ahead(const Weight& weight) const;
  std::vector<double> ahead(int kind) const;
  // The weight from each space on, its own included.
  std::vector<double> onward(const Weight& weight) const;
  // The most weight on any one route.
  double heaviest_route(const Weight& weight) const;

  const std::vector<std::int32_t>& hop_words() const { return hops_; }
  const std::vector<std::int32_t>& first_branches() const { return first_branch_; }

 private:
  enum class Pick { least, mean, most };
  std::vector<double> fold_ahead(const Weight& weight, Pick pick) const;
  void add_hops(int from, int first_step);

  Links links_;
  int size_;
  std::vector<int> order_;
  std::vector<int> kinds_;
  std::vector<bool> stops_;
  int spinner_;
  bool bumping_;
  bool goes_round_ = without_loops(links_) != links_;
  bool always_ends_ = true;
  int start_college_;
  int start_career_;
  std::vector<std::int32_t> hops_;
  std::vector<std::int32_t> first_branch_;
  std::vector<std::int32_t> distances_;
  std::vector<std::int32_t> sure_pay_days_;
};

}  // namespace lifesim
