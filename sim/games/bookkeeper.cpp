#include "sim/games/bookkeeper.h"

#include <utility>

#include "engine/core/board_links.h"
#include "engine/track/own_keys.h"
#include "sim/games/game_entry.h"

namespace lifesim {
namespace {

class LedgerPlanner {
 public:
  LedgerPlanner(const Edition& edition, int players)
      : edition_(edition), spec_(*edition.spec), terms_(ledger_terms(edition)), layout_{players} {}

  LedgerLayout plan(int halfway_round) && {
    reserve(spec_.sources.size() * layout_.players);
    add_counts();
    for (const DeckSpec& deck : spec_.decks) {
      layout_.decks.push_back({.first_held = reserve(layout_.players),
                               .last_held = reserve(layout_.players),
                               .can_be_held = deck.can_be_dealt() || deck.name == terms_.deck_of_prizes});
    }
    add_stages(halfway_round);
    for (int decision = 0; decision < std::ssize(spec_.decisions); ++decision) add_decision(decision);
    if (halfway_round > 0) follow_play();
    return std::move(layout_);
  }

 private:
  int reserve(std::size_t cells) { return std::exchange(layout_.cells, layout_.cells + static_cast<int>(cells)); }

  void add_counts() {
    constexpr std::array<const char*, kGameCounts> kNames{"working_turns", "loans", "tiles", "children", "pegs"};
    layout_.counts.resize(kGameCounts);
    for (const std::string_view section : {own::kCounters, own::kShared}) {
      const Record& starts = edition_.data.section(section);
      for (const auto& entry : starts.values)
        layout_.counts.push_back({entry.first, starts.number(entry.first), section == own::kShared});
    }
    for (const GameCount count : terms_.counts) {
      if (index_by_name(layout_.counts, kNames[count]) < 0) layout_.counts[count].name = kNames[count];
    }
    layout_.first_count = reserve(layout_.counts.size() * layout_.players);
  }

  // Few of a long board's spaces are ever options.
  std::vector<bool> spaces_on_offer() const {
    const std::vector<Record>& board = edition_.data.board;
    std::vector<bool> offered(board.size());
    for (const std::vector<int>& next : link_rows(board, spec_.loop)) {
      for (const int row : next) offered[row] = offered[row] || next.size() > 1;
    }
    for (const int row : rows_of_kind(board, terms_.kind_on_offer)) offered[row] = true;
    return offered;
  }

  void add_decision(int index) {
    const DecisionSpec& decision = spec_.decisions[index];
    LedgerLayout::DecisionCells& cells = layout_.decisions.emplace_back();
    cells.groups = game_of(edition_).option_groups(edition_.data, index);
    cells.either_or = !decision.own && decision.shape != DecisionSpec::Shape::pick;
    const bool of_spaces = decision.name == spec_.fork_decision || decision.name == terms_.decision_of_spaces;
    for (const bool offered : of_spaces ? spaces_on_offer() : std::vector(cells.groups.size(), true))
      cells.taken.push_back(offered ? reserve((cells.either_or ? 1 : 2) * layout_.players) : LedgerLayout::kNoCell);
  }

  void add_stages(int halfway_round) {
    constexpr int kMostStages = 60;
    const int rounds = 4 * halfway_round;
    layout_.rounds_per_stage = std::max((rounds + kMostStages - 1) / kMostStages, 1);
    layout_.stages = rounds / layout_.rounds_per_stage;
    layout_.first_standing = reserve(1 + static_cast<std::size_t>(layout_.stages) * layout_.players) + 1;
  }

  void follow_play() {
    layout_.first_landing = reserve(edition_.data.board.size());
    for (std::size_t deck = 0; deck < spec_.decks.size(); ++deck)
      layout_.decks[deck].cards = reserve(2 * edition_.data.deck(spec_.decks[deck].name).size());
    layout_.first_branch = reserve(spec_.branches.size());
  }

  const Edition& edition_;
  const GameSpec& spec_;
  const LedgerTerms& terms_;
  LedgerLayout layout_;
};

}  // namespace

LedgerLayout ledger_layout(const Edition& edition, int players, int halfway_round) {
  return LedgerPlanner(edition, players).plan(halfway_round);
}

void Bookkeeper::game_begins(const SeatOrder& order) {
  order_ = order;
  for (int count = kGameCounts; count < std::ssize(layout_.counts); ++count) {
    for (int seat = 0; seat < layout_.players; ++seat)
      of_seat(layout_.count(count), seat) = layout_.counts[count].start;
  }
}

void Bookkeeper::on(const Event& event) {
  switch (event.kind) {
    case EventKind::turn: of_seat(layout_.count(kWorkingTurns), event.seat) += retired_[event.seat] ? 0 : 1; return;
    case EventKind::note:
      if (event.what == "retires") retired_[event.seat] = true;
      return;
    case EventKind::money:
    case EventKind::count: of_seat(layout_.money(event.item), event.seat) += event.amount; return;
    case EventKind::land:
      if (layout_.follows_play()) ledger_.count(layout_.landings(event.item), game_);
      return;
    case EventKind::draw:
      if (layout_.follows_play()) ledger_.count(layout_.drawn(event.deck, event.item), game_);
      return;
    case EventKind::ran:
      if (layout_.follows_play()) ledger_.count(layout_.ran(event.item), game_);
      return;
    case EventKind::hold: return ledger_.hold(game_, event.deck, event.item, [&] { return order_[event.seat]; });
    case EventKind::gain: return gain(event);
    case EventKind::set: return set(event);
    default: return;
  }
}

void Bookkeeper::gain(const Event& event) {
  if (event.what == "loan" && event.amount > 0) of_seat(layout_.count(kLoansTaken), event.seat) += event.amount;
  if (event.what.ends_with("tile")) of_seat(layout_.count(kTilesHeld), event.seat) += event.amount;
  if (event.what == "child") of_seat(layout_.count(kChildrenHad), event.seat) += event.amount;
  if (event.what == "peg") of_seat(layout_.count(kPegsHeld), event.seat) += event.amount;
}

// Setting the loans that a player owes takes none.
void Bookkeeper::set(const Event& event) {
  const int count = index_by_name(layout_.counts, event.what);
  if (count < 0 || count == kLoansTaken) return;
  for (int seat = 0; seat < layout_.players; ++seat) {
    if (seat == event.seat || layout_.counts[count].shared) of_seat(layout_.count(count), seat) = event.amount;
  }
}

void Bookkeeper::decided(const Situation& situation, int option) {
  const Question& question = situation.common().question;
  const int taken = situation.option_group(option);
  ledger_.count(layout_.taken(question.decision, taken) + order_[question.seat], game_);
  if (layout_.decisions[question.decision].either_or) return;
  groups_offered_.assign(1, taken);
  for (int offered = 0; offered < question.options; ++offered) {
    const int group = situation.option_group(offered);
    if (std::ranges::find(groups_offered_, group) != groups_offered_.end()) continue;
    groups_offered_.push_back(group);
    ledger_.count(layout_.passed(question.decision, group) + order_[question.seat], game_);
  }
}

void Bookkeeper::round_ended(int round, const BySeat<Money>& standings) {
  ledger_.end_round(game_, round, [&](int seat) { return standings[seat]; });
}

}  // namespace lifesim
