// Decides as Chooser in strategies/strategy.h does, with a different player in each lane.
#include "engine/track/view.h"
#include "sim/lanes/plans/table_code.h"

namespace lifesim::lanes {
namespace {

Column row_of_menu(int row) { return {Area::options, row * kColumnLength}; }

// As Menu::best_by takes them. Empty unless that is all there is to the decision.
LookUp ranks_of_cards(const Chooser& chooser) {
  const Step& step = chooser.program.steps.front();
  std::vector<double> scores = chooser.program.tables;
  if (chooser.kind != Chooser::Kind::look_up || step.reading != kReadCard || step.column_reading != kNoReading ||
      step.size != std::ssize(scores) || std::ranges::any_of(scores, [](double score) { return std::isnan(score); }))
    return {};
  std::vector<std::int32_t> ranks = Ranking(scores).ranks;
  for (std::size_t card = 0; chooser.yes_no && card < ranks.size(); ++card) ranks[card] = (scores[card] != 0) - 2;
  return LookUp(ranks);
}

}  // namespace

// Players who decide differently are scored side by side, so that they share their facts.
Value TableCode::choose_freely(const Asking& asking) {
  const DecisionPlan& deciders = plan.decisions[asking.decision];
  const auto is_among = [&](int players) {
    std::vector<std::int32_t> truths(plan.players);
    for (int player = 0; player < plan.players; ++player) truths[player] = players >> player & 1;
    return look_up(truths, get(asking.player, field::player));
  };
  Value option = is_among(deciders.always_yes);
  if (deciders.choosers.empty()) return option;

  const bool is_yes_no = deciders.choosers.front().chooser->yes_no;
  const auto is_random = [](const SharedChooser& shared) { return shared.chooser->kind == Chooser::Kind::random; };
  const bool goes_round = !is_yes_no && !std::ranges::all_of(deciders.choosers, is_random);
  const Value lucky = below(luck(Do::whim, asking.player, asking.tag), is_yes_no ? 2 : asking.options);
  const auto [number, read] = asking.read(goes_round ? begin_options(asking.candidates) : 1);
  std::vector<Value> answers;
  for (const SharedChooser& shared : deciders.choosers) {
    const Value score = value_of(*this, shared.chooser->program, read, lucky == (is_yes_no ? 1 : number));
    answers.push_back(is_random(shared) ? lucky : is_yes_no ? exactly(Op::not_equal, score, 0) : best(score, number));
  }
  if (goes_round) end_options();
  for (std::size_t index = 0; index < answers.size(); ++index)
    option = when(is_among(deciders.choosers[index].players), answers[index], option);
  return option;
}

// With only one in the match, this is a constant.
Value TableCode::of_forcing(const std::function<int(const Forcing&)>& part) {
  return look_up(column_of(plan.forcings, part), get(field::forcing));
}

void TableCode::note_forced(Value has_come_up) {
  if (!has_come_up.is(0)) set(field::is_idle, when(has_come_up, 0, get(field::is_idle)));
}

// Whether the game's forcing lets a player take that branch at another fork than its own.
Value TableCode::is_kept_to(Value space) {
  const auto spaces = static_cast<std::size_t>(plan.nowhere) + 1;
  std::vector<std::int32_t> truths(plan.forcings.size() * spaces, 1);
  for (std::size_t index = 0; index < plan.forcings.size(); ++index)
    std::ranges::copy(plan.forcings[index].kept, &truths[index * spaces]);
  const Value forcing = get(field::forcing, {0, static_cast<double>(plan.forcings.size() - 1)});
  return look_up(truths, forcing * static_cast<int>(spaces) + space);
}

// As BoundMatch::forced_option.
Value TableCode::choose(const Asking& asking) {
  const Value chosen = choose_freely(asking);
  if (!plan.is_ever_overruled(asking.decision)) return chosen;
  const Value is_forced = of_forcing([&](const Forcing& forcing) { return forcing.overrules(asking.decision); });
  const Value shuns = of_forcing(
      [&](const Forcing& forcing) { return forcing.overrules(asking.decision) && forcing.way == Forcing::Way::shuns; });
  const Value fork = of_forcing(&Forcing::fork);
  const Value wanted = of_forcing(&Forcing::group);
  const Value is_at_it = (fork < 0) | (get(asking.player, field::space) == fork);
  const auto is_allowed = [&](Value option) {
    const Value group = asking.group(max(min(option, asking.options - 1), 0));
    return when(is_at_it, (group == wanted) != shuns, asking.decision == plan.fork_decision ? is_kept_to(group) : 1);
  };
  const std::vector<SharedChooser>& choosers = plan.decisions[asking.decision].choosers;
  const bool has_score =
      !shuns.is(0) && !choosers.empty() && (choosers.front().players & 1) != 0 && !choosers.front().chooser->yes_no;
  const Value option = begin_options(asking.options);
  const Value score =
      has_score ? value_of(*this, choosers.front().chooser->program, asking.read(option).second, option == 0) : 0;
  const Value other =
      best(exactly(Op::select, shuns, score, 0), when((option < asking.options) & is_allowed(option), option, -1));
  end_options();
  const Value applies = is_forced & (get(asking.player, field::player) == 0) & (asking.options > 1) & (other >= 0);
  const Value is_overruled = applies & !is_allowed(chosen);
  note_forced(when(shuns, is_overruled, applies & is_at_it));
  return when(is_overruled, other, chosen);
}

// A question of the game's own, whose options a Menu has listed.
void TableCode::write_decision(int decision) {
  begin_for(false);
  const Value options = load_listed(row_of_menu(menu::kOptions), 0, {0, menu::kMost});
  const auto read_candidate = [&](Value candidate) {
    const Value word = load_listed(row_of_menu(menu::kFirstCandidate), candidate.is_constant() ? 0 : kColumnLength);
    const auto part = [&](Field field) { return bits(word, field.shift, field.bits); };
    // No reading of the rival needs their seat.
    const Option option{part(menu::option) - 1,
                        part(menu::card),
                        part(menu::salary_card),
                        {game() * PlayerEntry::of(1, 0, 0) + part(menu::place) * PlayerEntry::of(0, 0, 1)},
                        get({field::hop.column, Hop::kStepsLeftShift, Hop::kCountBits})};
    return std::pair<Value, Reader>(option.number,
                                    [this, option](int reading) { return read(mover(), reading, option); });
  };
  const bool is_fork = decision == plan.fork_decision;
  Value tag = is_fork ? get(mover(), field::space) + fork_tag(0) : decision;
  // Asked once, it has the luck that it has without own rules.
  if (plan.own.counts_questions && decision >= kCareer) {
    const Value is_asked_again = get(mover(), field::asked(decision)) & (options > 0);
    tag = when(is_asked_again, next_tag(mover(), is_asked_again), tag);
    set(mover(), field::asked(decision), get(mover(), field::asked(decision)) | (options > 0));
  }
  const Value candidates = load_uniform(row_of_menu(menu::kCandidates), {1, menu::kMost});
  // The menu of a yes-or-no decision is its `yes` alone, and no other but a fork is ever forced.
  store_listed(
      row_of_menu(menu::kAnswer),
      choose({decision, mover(), is_fork || !plan.is_ever_overruled(decision) ? options : options * 2, candidates, tag,
              read_candidate, [&](Value option) { return is_fork ? first_space(mover(), option) : option; }}));
  end_routine(plan.answering[decision].routine = add_routine());
}

void TableCode::write_standings() {
  begin_for(false);
  for (int place = 0; place < plan.players; ++place) store_listed(row_of_menu(place), standing(after(mover(), place)));
  end_routine(plan.standings = add_routine());
}

void TableCode::write_decisions(int decisions) {
  for (int decision = 0; decision < decisions; ++decision) {
    Answering& answering = plan.answering.emplace_back();
    if (!plan.is_asked(decision) || (book != nullptr && decision == plan.fork_decision)) continue;
    if (const DecisionPlan& deciders = plan.decisions[decision];
        deciders.all_alike && !plan.own.counts_questions && !plan.is_ever_overruled(decision)) {
      const Chooser& chooser = *deciders.choosers.front().chooser;
      answering = {kNoRoutine, ranks_of_cards(chooser), chooser.kind == Chooser::Kind::random, chooser.yes_no};
    }
    if (!answering.is_random && answering.card_ranks.size == 0) write_decision(decision);
  }
  write_standings();
}

}  // namespace lifesim::lanes
