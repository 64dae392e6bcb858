#include "sim/lanes/detours/reach.h"

namespace lifesim::lanes {
namespace {

using own::Code;

constexpr Reach kActsAsOther = 2 * kGameQuestions;
constexpr Reach kSpinsAgain = 2 * kActsAsOther;
constexpr Reach kAnythingAtAll = kAllParts | kGameQuestions;

// Until an `as`, both name the player whose move it is. A constant is the bank, or a card's place on the table.
Reach if_rival(own::Slot player, Reach reach) {
  return player == own::kActor || player == own::kMover || player.area == own::Area::constants ? 0 : reach;
}

class ReachFinder {
 public:
  explicit ReachFinder(const own::Rulebook& book)
      : book_(book), routines_(book.routines.size()), decks_(book.decks.size(), kOwnCards) {}

  // Routines may call one another in a ring, so this goes round until nothing is new.
  std::vector<Reach> find() {
    for (std::vector<Reach> before; before != routines_;) {
      before = routines_;
      for (const own::OwnCard& card : std::span(book_.cards).first(book_.no_card()))
        decks_[card.deck] |= of_routine(card.effect);
      for (std::size_t routine = 0; routine < routines_.size(); ++routine) {
        for (const own::Instruction& step : book_.routines[routine].code)
          routines_[routine] |= of_operands(step) | of_code(step);
      }
    }
    for (Reach& reach : routines_)
      reach = reaches(reach, kActsAsOther | kSpinsAgain) ? kAnythingAtAll : reach & kAnythingAtAll;
    return routines_;
  }

 private:
  Reach of_routine(int routine) const { return routine == own::kNoRoutine ? 0 : routines_[routine]; }

  static Reach of_operands(const own::Instruction& step) {
    constexpr own::Area kShared = own::Area::shared;
    return step.a.area == kShared || step.b.area == kShared || step.c.area == kShared ? kSharedCounters : 0;
  }

  // A card can be named only after a step that names its deck, so such a step stands for the effects of its cards.
  // NOLINTNEXTLINE(readability-function-size): every code is listed, so that the compiler asks for a new one
  Reach of_code(const own::Instruction& step) const {
    switch (step.code) {
      case Code::cash:
      case Code::loans: return if_rival(step.b, kRivalPawns);
      case Code::pay: return kRivalPawns;
      case Code::counter: return if_rival(step.b, kRivalCounters);
      case Code::set_counter: return if_rival(step.a, kRivalCounters);
      case Code::set_shared: return kSharedCounters;
      case Code::next_player_with: return kRivalCounters;
      case Code::act_as: return kRivalCounters | kActsAsOther;
      case Code::fact: {
        const int reading = book_.facts[step.number].reading;
        return reach_of_reading(book_, reading) | (reading >= own::kReadCounter ? if_rival(step.b, kRivalCounters) : 0);
      }
      case Code::holds: return step.number < book_.game_decks ? 0 : kOwnCards;
      case Code::draw:
      case Code::offer:
      case Code::offer_all:
      case Code::offer_for_sifting: return decks_[step.number];
      case Code::walk_hand: return decks_[step.number] | if_rival(step.b, kRivalCounters);
      case Code::move_card: return kOwnCards | if_rival(step.b, kRivalCounters);
      case Code::call:
      case Code::call_part: return of_routine(step.number);
      case Code::call_pay_day: return of_routine(book_.on[own::kOnPayDay]);
      case Code::spin_again: return kSpinsAgain;
      case Code::do_deed:
      case Code::do_kind: return kGameQuestions;
      case Code::queue:
      case Code::choose_branch: return kAnythingAtAll;
      case Code::copy:
      case Code::add:
      case Code::subtract:
      case Code::multiply:
      case Code::compute:
      case Code::roll:
      case Code::column:
      case Code::jump:
      case Code::loop:
      case Code::jump_if:
      case Code::jump_unless:
      case Code::jump_unless_less:
      case Code::jump_unless_less_equal:
      case Code::jump_unless_equal:
      case Code::jump_unless_not_equal:
      case Code::next_player:
      case Code::next_card:
      case Code::collect_from_bank:
      case Code::pay_bank:
      case Code::set_fact:
      case Code::draw_from_offer:
      case Code::withdraw:
      case Code::withdraw_others:
      case Code::obey:
      case Code::play:
      case Code::take_branch:
      case Code::go_by_space:
      case Code::miss_turn:
      case Code::clear_options:
      case Code::add_option:
      case Code::rank_option:
      case Code::pick:
      case Code::ask:
      case Code::leave:
      case Code::result:
      case Code::end_turn:
      case Code::go_bankrupt:
      case Code::win:
      case Code::end_game: return 0;
    }
    return kAnythingAtAll;
  }

  const own::Rulebook& book_;
  std::vector<Reach> routines_;
  std::vector<Reach> decks_;
};

template <class Test>
bool any_step(const own::Rulebook& book, Test test) {
  return std::ranges::any_of(book.routines,
                             [&](const own::Routine& routine) { return std::ranges::any_of(routine.code, test); });
}

}  // namespace

std::vector<Reach> reach_of_routines(const own::Rulebook& book) { return ReachFinder(book).find(); }

bool effects_read_numbers(const own::Rulebook& book) {
  return any_step(book, [&](const own::Instruction& step) {
    constexpr own::Slot kNumber{own::Area::counters, own::kNumberCounter};
    return step.b == kNumber || step.c == kNumber ||
           (step.code == Code::counter && step.number == own::kNumberCounter) ||
           (step.code == Code::next_player_with && step.counter == own::kNumberCounter) ||
           (step.code == Code::fact && book.facts[step.number].reading == own::kReadCounter + own::kNumberCounter);
  });
}

bool effects_retrace(const own::Rulebook& book) {
  return any_step(book, [&](const own::Instruction& step) {
    return step.code == Code::queue && step.number == own::Task::move &&
           !(step.b.area == own::Area::constants && book.constants[step.b.index] >= 0);
  });
}

}  // namespace lifesim::lanes
