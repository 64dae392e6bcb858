#include "sim/lanes/detours/detour_plan.h"

namespace lifesim::lanes {
namespace {

// Retired players may spin in every one of these turns, and pawns go on to the end, within what `field::spins` holds.
constexpr int kMostTurnsWithDetours = kMostSpins - kMaxSpaces;

template <class Test>
bool reads_any(const Program& program, Test test) {
  return std::ranges::any_of(program.steps,
                             [&](const Step& step) { return test(step.reading) || test(step.column_reading); });
}

template <class Test>
bool any_chooser(const std::vector<Strategy>& lineup, Test test) {
  return std::ranges::any_of(lineup,
                             [&](const Strategy& strategy) { return std::ranges::any_of(strategy.choosers, test); });
}

bool is_last_spin(int reading) { return reading % own::kReadingsOfPlayer == own::kReadCounter + own::kNumberCounter; }

std::vector<bool> spaces_on_routes(const Track& track) {
  std::vector<bool> reached(track.size());
  for (std::vector<int> open{track.start(false), track.start(true)}; !open.empty();) {
    const int space = open.back();
    open.pop_back();
    if (!reached[space]) open.insert(open.end(), track.next(space).begin(), track.next(space).end());
    reached[space] = true;
  }
  return reached;
}

std::int32_t whole_move_by_detour(int from, int steps) { return from | steps << Hop::kStepsLeftShift | kDetourBit; }

}  // namespace

DetourPlan::DetourPlan(const own::Rulebook& rulebook, const LaneSetup& setup, QuestionsOfKind questions_of,
                       TrackPlan& lanes)
    : book(rulebook), stops(lanes.track.size() + 1), opens_by_detour(book.on[own::kOnStart] != own::kNoRoutine) {
  const std::vector<Reach> routines = reach_of_routines(book);
  const bool has_whims = any_chooser(
      setup.lineup, [](const Chooser& chooser) { return chooser.kind == Chooser::Kind::random || chooser.needs_luck; });
  for (int space = 0; space < lanes.track.size(); ++space) {
    const own::Square& square = book.course[space];
    if (square.on_landing != own::kNoRoutine) stops[space].reach = routines[square.on_landing];
    if (has_whims) stops[space].questions = questions_of(square.kind);
  }
  for (const int start : book.starts) opens_by_detour |= book.course[start].on_landing != own::kNoRoutine;

  if (effects_retrace(book))
    (lanes.decisions[kFork].interested == 0 ? retraces_first_branches : lanes.keeps_branches) = true;
  if (retraces_first_branches) follow_first_branches(lanes.track);
  lanes.most_turns = std::min(book.max_turns, kMostTurnsWithDetours);
  lanes.has_assets = book.assets.has_value();
  lanes.keeps_numbers =
      effects_read_numbers(book) || (book.assets && reads_any(*book.assets, is_last_spin)) ||
      any_chooser(setup.lineup, [](const Chooser& chooser) { return reads_any(chooser.program, is_last_spin); });
  for (int column = field::record.column; column <= field::work.column; ++column)
    lanes.lasting_columns.push_back(column);
  mark_hops(lanes);
}

std::string DetourPlan::refusal(const own::Rulebook& book, const std::vector<Strategy>& lineup) {
  if (book.on[own::kOnTurn] != own::kNoRoutine) return "on.turn has an effect in every turn";
  if (book.on[own::kOnSpin] != own::kNoRoutine) return "on.spin has an effect at every spin";
  if (book.move != own::kNoRoutine) return "rules.move changes every move";
  const auto is_own = [&](int reading) { return reading >= own::kReadRetired || counts_assets(book, reading); };
  for (const Strategy& strategy : lineup) {
    for (int decision = 0; decision < book.game_decisions; ++decision) {
      if (reads_any(strategy.choosers[decision].program, is_own))
        return "a rule for '" + std::string(book.spec.decisions[decision].name) +
               "' rests on the edition's own facts or assets";
    }
  }
  return "";
}

void DetourPlan::follow_first_branches(const Track& track) {
  stops[book.course.end()].next_fork = book.course.end();
  std::vector<int> way;
  for (int first = 0; first < track.size(); ++first) {
    for (int space = first; stops[space].steps_to_end == 0 && !track.next(space).empty();
         space = track.next(space).front())
      way.push_back(space);
    for (; !way.empty(); way.pop_back()) {
      const int space = way.back();
      const Stop& next = stops[track.next(space).front()];
      stops[space].next_fork = book.course[space].fork ? space : next.next_fork;
      stops[space].steps_to_end = next.steps_to_end + 1;
    }
  }
}

// The limits on amounts rest on the routes, so a pawn that has jumped off them moves by detour.
void DetourPlan::mark_hops(TrackPlan& lanes) const {
  const Track& track = lanes.track;
  const std::vector<bool> on_route = spaces_on_routes(track);
  const auto mark = [&](int path, int from, int branch) {
    for (int steps = 1; steps <= lanes.spinner; ++steps) {
      std::int32_t& hop = lanes.hops[path * lanes.spinner + steps - 1];
      hop = on_route[from] ? marked_hop(lanes, from, branch, steps, hop) : whole_move_by_detour(from, steps);
    }
  };
  for (int space = 0; space < track.size(); ++space) {
    mark(space, space, kNobody);
    for (int branch = 0; book.course[space].fork && branch < std::ssize(track.next(space)); ++branch)
      mark(track.branch_path(space, branch), space, branch);
  }
}

bool DetourPlan::acts_on_leaving(int space) const {
  const auto may_be_closed = [&](int branch) { return book.course[branch].open_if != own::kNoRoutine; };
  return book.course[space].on_leaving != own::kNoRoutine ||
         (book.course[space].fork && std::ranges::any_of(book.course.next(space), may_be_closed));
}

// `branch` is the one taken at `from`, if that is settled. A pawn that is bumped on passes the space where it landed.
std::int32_t DetourPlan::marked_hop(const TrackPlan& lanes, int from, int branch, int steps, std::int32_t hop) const {
  const own::Course& course = book.course;
  const std::int32_t whole_move = whole_move_by_detour(from, steps);
  int space = from;
  for (int step = 0; step < steps && space != course.end() && (step == 0 || !course[space].stop); ++step) {
    if (acts_on_leaving(space)) return whole_move;
    const int settled = step == 0 ? branch : kNobody;
    if (course[space].fork && settled == kNobody && lanes.decisions[kFork].interested != 0) return hop;
    space = course.next(space)[std::max(settled, 0)];
    if (course[space].only_if != own::kNoRoutine || course[space].on_passing != own::kNoRoutine) return whole_move;
  }
  if (space == course.end() && book.on[own::kOnRetire] != own::kNoRoutine) return whole_move;
  // A question that is asked a second time has other luck, and the lanes do not note what they ask.
  if (stops[space].questions != 0 && reaches(stops[space].reach, kGameQuestions)) return whole_move;
  return course[space].on_landing != own::kNoRoutine || course[space].spins_again ? hop | kDetourBit : hop;
}

}  // namespace lifesim::lanes
