#include "sim/lanes/effects/effect_writer.h"

namespace lifesim::lanes {
namespace {

constexpr int kMostRoundsUnrolled = 2000;

bool is_cheap(const own::Instruction& step) {
  using enum own::Code;
  const bool is_plain_value = step.code <= column && step.code != roll && !(step.code == compute && step.number != 0);
  return is_plain_value || (step.jumps() && step.code < next_card) ||
         (step.code >= clear_options && step.code <= rank_option);
}

// These give no result, so the machine can leave out the games that are elsewhere.
bool can_pass_games_over(const own::Instruction& step) {
  using enum own::Code;
  return (step.code >= collect_from_bank && step.code <= pay) || step.code == move_card || step.code == queue ||
         step.code == spin_again || step.code == end_turn;
}

}  // namespace

EffectWriter::EffectWriter(TableCode& code, FlowCode& flow, int routine)
    : code_(code),
      flow_(flow),
      book_(*code.book),
      number_(routine),
      routine_(book_.routines[routine]),
      live_(live_locals(book_, routine_, code.plan.recorded)),
      open_offers_(open_offers(routine_)) {
  for (int at = 0; const Instruction& step : routine_.code) {
    if (step.jumps() && step.number < 0) ends_of_loops_[at + 1 + step.number] = at;
    ++at;
  }
}

// An effect that runs along the rows comes back to them wherever it can, as a routine of its own.
bool EffectWriter::write() {
  const std::optional<Phase> phase = flow_.phase_of(number_);
  const auto size = static_cast<int>(routine_.code.size());
  for (int previous = kNoRoutine; end_ < size;) {
    const int number = previous == kNoRoutine ? number_ : code_.add_routine();
    first_ = std::exchange(end_, phase ? next_meeting(end_) : size);
    // A local that ever holds a fraction is kept in doubles throughout, which may come to light after it has been read.
    for (std::size_t known = SIZE_MAX; std::exchange(known, real_locals_.size()) != real_locals_.size();) write_once();
    code_.end_routine(number, routine_.variables + static_cast<int>(frame_columns_.size()), 1 + rounds_unrolled_);
    if (previous != kNoRoutine) code_.plan.code.routines[previous].then = number;
    previous = number;
    if (rounds_unrolled_ >= kMostRoundsUnrolled) return false;
  }
  return true;
}

// The first step after a change that every game comes to, with no variable still to be read. Else the end.
int EffectWriter::next_meeting(int first) const {
  using enum own::Code;
  const auto size = static_cast<int>(routine_.code.size());
  const Locals known_anew = Locals().set(kSetting).set(local_of(own::kMover));
  bool has_changed = false;
  for (int at = first, furthest = first; at + 1 < size; ++at) {
    const Instruction& step = routine_.code[at];
    const auto goes_round = [&](const auto& loop) { return loop.first < at && at <= loop.second; };
    if (has_changed && furthest <= at && open_offers_[at] == 0 && (live_[at] & ~known_anew).none() &&
        std::ranges::none_of(ends_of_loops_, goes_round) && !begins_loop_over_players(at) && step.code != next_card)
      return at;
    if (step.code == own::Code::leave || step.code == result || step.code >= go_bankrupt || flow_.may_end_early(step))
      break;
    has_changed |= !is_cheap(step);
    if (step.jumps()) furthest = std::max(furthest, at + 1 + step.number);
    if (step.code == pick || step.code == ask) furthest = std::max(furthest, book_.choices[step.number].step_if_none);
  }
  return size;
}

void EffectWriter::write_once() {
  code_.begin_for(true);
  labels_.clear();
  ranges_.clear();
  unrolled_.clear();
  rounds_unrolled_ = 0;
  under_truth_until_ = -1;
  if (const std::optional<Phase> phase = flow_.phase_of(number_)) {
    code_.go_along_rows();
    actor_ = code_.mover();
    is_idle_ = code_.get(field::phase) != +*phase;
    waiting_ = {{first_, !is_idle_}, {end_, is_idle_}};
    locals_ = {{kSetting, code_.get(actor_, field::space) + (book_.no_card() << kCardShift)}};
  } else {
    actor_ = {code_.entries()};
    waiting_ = {{0, 1}};
    locals_ = {{kSetting, code_.get(field::argument)}};
  }
  players_ = {actor_};
  locals_[local_of(own::kMover)] = actor_.entry;
  changed_.reset().set(kSetting).set(local_of(own::kMover));
  for (at_ = first_; at_ < end_ && rounds_unrolled_ < kMostRoundsUnrolled; ++at_) {
    if (!labels_.contains(at_) && !waiting_.contains(at_)) continue;
    const bool begins_loop = ends_of_loops_.contains(at_) && !lists_few_cards(at_);
    if (begins_loop && !unrolled_.contains(at_) && unrolls(at_)) unrolled_.insert(at_);
    if (waiting_.size() > 1 && at_ > under_truth_until_) under_truth_until_ = last_under_truth();
    if (labels_.contains(at_) || (begins_loop && !unrolled_.contains(at_)) ||
        (waiting_.size() > 1 && at_ > under_truth_until_))
      begin_block_at(at_);
    is_here_ = waiting_.size() == 1 ? 1 : is_all_along_rows() ? !is_idle_ : waiting_[at_];
    waiting_.erase(at_);
    if (routine_.code[at_].branch >= 0) code_.count(kNoteBranch, routine_.code[at_].branch, is_here_);
    write_step(routine_.code[at_]);
    if (waiting_.empty() || waiting_.begin()->first > at_) continue;
    const int top = waiting_.begin()->first;
    if (!unrolled_.contains(top)) {
      close_block();
      continue;
    }
    labels_.erase(labels_.lower_bound(top), labels_.upper_bound(at_));
    unrolled_.erase(unrolled_.upper_bound(top), unrolled_.end());
    ++rounds_unrolled_;
    under_truth_until_ = at_ = top - 1;
  }
  close_block();
}

// Every loop over players does, and so does one that only lists a few known numbers.
bool EffectWriter::unrolls(int top) const {
  constexpr int kFew = 32;
  const Instruction& test = routine_.code[top];
  if (test.code != own::Code::jump_unless_less_equal || labels_.contains(top)) return begins_loop_over_players(top);
  const auto first = locals_.find(local_of(test.b));
  const auto last = locals_.find(local_of(test.c));
  const auto stays_in_block = [](const Instruction& step) { return is_cheap(step) && step.number >= 0; };
  return first != locals_.end() && last != locals_.end() && first->second.is_constant() && last->second.is_constant() &&
         last->second.range.low - first->second.range.low < kFew &&
         std::all_of(&test, &routine_.code[ends_of_loops_.at(top)], stays_in_block);
}

// The steps from here stay in the block if they soon lead up to a test, or to where other games wait. Gives the last of
// them, or else an earlier step. All the games of a block share its actor. Counters are stored for every game,
// which is too much for whole rows.
int EffectWriter::last_under_truth() const {
  using enum own::Code;
  constexpr int kMostChanges = 3;
  for (int at = at_, changes = 0, actors = 0; !labels_.contains(at); ++at) {
    const Instruction& step = routine_.code[at];
    const bool sets = (step.code == set_counter || step.code == set_shared) && !code_.is_along_rows();
    if (step.code == act_as) actors += step.number;
    if (actors < 0) break;
    if (!is_cheap(step) && step.code != act_as && (!(sets || can_pass_games_over(step)) || ++changes > kMostChanges))
      break;
    if (begins_loop_over_players(at)) {
      const bool has_begun = at == at_ && places_.at(at) > book_.constants[routine_.code[at - 1].b.index];
      return actors == 0 && (has_begun || is_all_along_rows()) ? at : -1;
    }
    if (step.jumps() || waiting_.contains(at + 1)) return actors == 0 ? at : -1;
  }
  return -1;
}

// Whether every mover who runs the effect is here.
bool EffectWriter::is_all_along_rows() const {
  return code_.is_along_rows() && waiting_.size() == 2 && waiting_.contains(end_) &&
         waiting_.at(end_).is_same(is_idle_);
}

void EffectWriter::begin_block_at(int at) {
  close_block();
  code_.begin_block(labels_.at(at).number);
  ranges_ = labels_.at(at).ranges;
  // Games come round to a loop with whatever it has written.
  for (int inside = at; ends_of_loops_.contains(at) && inside < ends_of_loops_.at(at); ++inside) {
    const Instruction& step = routine_.code[inside];
    const bool settles = step.code == own::Code::pick || step.code == own::Code::ask;
    for (const int local : {settles ? book_.choices[step.number].variable : local_of(step.a), kOptionCount})
      ranges_.erase(local);
    if (step.code == own::Code::next_card) ranges_.erase(step.b.index + own::kWalkCard);
  }
  actor_ = {code_.entries()};
  under_truth_until_ = -1;
  waiting_ = {{at, 1}};
}

void EffectWriter::close_block() {
  store_options();
  Locals needed;
  for (const auto& entry : waiting_) needed |= live_at(entry.first);
  for (const auto& [local, value] : locals_) {
    if (!changed_[local] || !needed[local]) continue;
    if (value.is_real) real_locals_.insert(local);
    code_.store(column_of(local), code_.game(), value, real_locals_.contains(local));
    ranges_[local] = value.range;
  }
  for (const auto& [target, truth] : waiting_) {
    if (target != end_) code_.send(label_at(target), actor_.entry, waiting_.size() == 1 ? 1 : truth);
  }
  waiting_.clear();
  locals_.clear();
  players_.clear();
  changed_.reset();
}

// For games that go there from the block in hand.
int EffectWriter::label_at(int at) {
  if (!labels_.contains(at)) labels_[at] = {code_.add_label(), ranges_};
  for (auto& [local, range] : labels_[at].ranges) {
    const Range now = ranges_.contains(local) ? ranges_[local] : Range{};
    range = {std::min(range.low, now.low), std::max(range.high, now.high)};
  }
  return labels_[at].number;
}

// For the games that are here and of which `truth` holds.
void EffectWriter::go(int target, Value truth) {
  truth = is_here_ & truth;
  if (truth.is(0)) return;
  if (target <= at_ && ends_of_loops_.at(target) != at_) target = ends_of_loops_.at(target);
  const auto is_just = [&](own::Code code) {
    return target < end_ && routine_.code[target].code == code &&
           !(code_.plan.recorded && routine_.code[target].branch >= 0);
  };
  for (bool skips = true; skips;) {
    const int after = target < end_ ? target + 1 + routine_.code[target].number : end_;
    const bool has_gone_round =
        is_just(own::Code::loop) && begins_loop_over_players(after) && places_[after] == code_.plan.players;
    skips = has_gone_round || (is_just(own::Code::jump) && after > target);
    if (skips) target = has_gone_round ? target + 1 : after;
  }
  if (is_just(own::Code::leave) && open_offers_[target] == 0) target = end_;
  const auto [entry, is_new] = waiting_.try_emplace(target, truth);
  if (!is_new) entry->second = entry->second | truth;
}

void EffectWriter::branch(const Instruction& step, Value jumps) {
  go(at_ + 1 + step.number, jumps);
  go(at_ + 1, !jumps);
}

void EffectWriter::leave() {
  for (int offer = 0; offer < open_offers_[at_]; ++offer) errand({own::Code::withdraw});
  go(end_, 1);
}

bool EffectWriter::begins_loop_over_players(int at) const {
  return routine_.code[at].code == own::Code::next_player || routine_.code[at].code == own::Code::next_player_with;
}

Column EffectWriter::column_of(int local) {
  if (local >= own::kMaxVariables)
    local =
        frame_columns_.try_emplace(local, routine_.variables + static_cast<int>(frame_columns_.size())).first->second;
  return {Area::frame, local * kColumnLength};
}

Value EffectWriter::read(int local) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const bool is_real = real_locals_.contains(local);
  const Range range = is_real ? Range{-kInfinity, kInfinity} : ranges_.contains(local) ? ranges_[local] : Range{};
  if (!locals_.contains(local)) locals_[local] = code_.load(column_of(local), code_.game(), range, is_real);
  return locals_[local];
}

void EffectWriter::write(int local, Value value) {
  const bool others_need_it =
      std::ranges::any_of(waiting_, [&](const auto& entry) { return live_at(entry.first)[local]; });
  locals_[local] = others_need_it ? exactly(Op::select, is_here_, value, read(local)) : value;
  changed_.set(local);
}

}  // namespace lifesim::lanes
