// Tells a game's events in words.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/core/errors.h"
#include "engine/core/option_names.h"
#include "sim/games/edition.h"
#include "sim/games/listener.h"
#include "sim/run/unfinished_game.h"
#include "sim/text/messages.h"

namespace lifesim {

// Thrown once the turns that were asked for have been told.
struct StoryEnds {};

inline std::string counted(std::int64_t count, std::string_view thing) {
  if (count == 1) return fmt::format("1 {}", thing);
  return fmt::format("{} {}{}", with_commas(count), thing, thing == "child" ? "ren" : "s");
}

class Narrator final : public Listener {
 public:
  // `start` is the position, if there is one. A turn under way there is the first of the `turns`. Options are
  // worded as the `viewers` see them.
  Narrator(const Edition& edition, const Situation* start, int turns, unsigned viewers = kEverySeat)
      : edition_(edition), viewers_(viewers), turns_left_(turns), turn_(start == nullptr ? 0 : start->common().turns) {}

  Outcome so_far;  // as the last turn ended. It has standings for scores once the story ends

  Json take_events() {
    if (untold_ > 0) {
      refuse("replay", "the game is past the limit of 200,000 events",
             "Replay it from its options, with --set rules.max_turns=10000.");
    }
    return std::move(events_);
  }

  const std::vector<int>& declined_offers() const { return declined_offers_; }

  void stop_on(const LimitError& error) {
    const std::string message = error.what();
    Json entry = begin_entry("note", events_.empty() ? 0 : events_.back()["seat"].get<int>() - 1);
    entry["text"] = "is stopped: " + message.substr(0, message.rfind(". To see how"));
    events_.push_back(std::move(entry));
  }

  // A long game that never finishes is told only until it has plainly begun to repeat itself.
  void leave_out_repeats() {
    constexpr std::size_t kLongGame = 5'000;
    constexpr std::size_t kToldOfAGame = 400;
    constexpr std::size_t kToldOfATurn = 60;
    if (events_.size() < kLongGame) return;
    std::size_t in_last_turn = 0;
    for (const Json& event : events_) in_last_turn += event["turn"] == turn_ ? 1 : 0;
    const std::size_t before = events_.size() - in_last_turn;
    const std::size_t told = before < kLongGame ? before + std::min(in_last_turn, kToldOfATurn) : kToldOfAGame;
    const auto left_out = static_cast<std::int64_t>(events_.size() - told + std::exchange(untold_, 0));
    if (left_out == 0) return;
    Json entry = begin_entry("note", events_.back()["seat"].get<int>() - 1);
    entry["text"] = fmt::format("plays on for {}, which are left out", counted(left_out, "event"));
    events_.erase(events_.begin() + static_cast<std::ptrdiff_t>(told), events_.end());
    events_.push_back(std::move(entry));
  }

  void turn_ended(const Situation& situation) override {
    so_far.moves = situation.common().moves;
    so_far.turns = situation.common().turns;
    if (--turns_left_ != 0) return;
    for (int seat = 0; const std::vector<double>& row : situation.standings({}))
      so_far.scores[seat++] = static_cast<Money>(row.front());
    throw StoryEnds{};
  }

  void on(const Event& event) override {
    if (event.kind == EventKind::ran) return;
    const bool has_amount =
        event.kind == EventKind::money || event.kind == EventKind::count || event.kind == EventKind::gain;
    if (has_amount && event.amount == 0) return;
    if (event.kind == EventKind::turn) ++turn_;
    if (stops_the_game(event)) leave_out_repeats();
    if (is_full()) return;
    if (event.kind == EventKind::turn || event.kind == EventKind::land || event.kind == EventKind::pass)
      has_moved_ = event.kind != EventKind::turn;
    Json entry = begin_entry(kEventNames.at(static_cast<int>(event.kind)), event.seat);
    if (event.car >= 0) entry["car"] = event.car + 1;
    if (has_amount) entry["amount"] = event.amount;
    const std::string text = describe(event, entry);
    entry["text"] = event.car < 0 ? text : fmt::format("car {} {}", event.car + 1, text);
    events_.push_back(std::move(entry));
  }

  void decided(const Situation& situation, int option) override {
    if (is_full()) return;
    const Question& question = situation.common().question;
    const DecisionSpec& decision = edition_.spec->decisions[question.decision];
    std::vector<std::string> options(question.options);
    for (int offered = 0; offered < question.options; ++offered)
      options[offered] = situation.option_text(offered, viewers_);
    if (option == 0 && is_standing_offer(decision, options.front())) declined_offers_.push_back(decisions_);
    Json entry = begin_entry("decision", question.seat);
    entry.update({{"number", decisions_}, {"decision", decision.name}, {"options", options}, {"taken", option}});
    std::string text = fmt::format("decides {} (#{}): {}", decision.name, decisions_++, options[option]);
    options.erase(options.begin() + option);
    if (!options.empty()) text += fmt::format(", rather than {}", fmt::join(options, " / "));
    entry["text"] = text;
    events_.push_back(std::move(entry));
  }

 private:
  static constexpr std::array<std::string_view, 13> kEventNames{
      "turn", "spin", "land", "pass", "money", "count", "gain", "draw", "hold", "note", "release", "set", "change"};
  static constexpr std::size_t kMostEvents = 200'000;

  // No space brought it about, so it comes again at every turn, and its first option turns it down.
  bool is_standing_offer(const DecisionSpec& decision, std::string_view first_option) const {
    constexpr std::array<std::string_view, 5> kRefusals{"skip", "pass", "nothing", "none", "decline"};
    if (has_moved_ || turn_ == 0 || decision.name == edition_.spec->route_decision) return false;
    return decision.shape != DecisionSpec::Shape::pick ||
           (decision.own && std::ranges::count(kRefusals, first_option) > 0);
  }

  // Counts the event that there is no room for.
  bool is_full() {
    untold_ += events_.size() >= kMostEvents ? 1 : 0;
    return untold_ > 0;
  }

  Json begin_entry(std::string_view name, int seat) const {
    return {{"turn", turn_}, {"seat", seat + 1}, {"event", name}};
  }

  std::string space_phrase(int row) const {
    const Record& space = edition_.data.board[row];
    const std::string name = space.has("name") ? ": " + space.text("name") : "";
    return fmt::format("{} ({}{})", space_label(edition_.data, row), space.text("kind"), name);
  }

  // The words for an event. Its other keys go into `entry`.
  std::string describe(const Event& event, Json& entry) const {
    switch (event.kind) {
      case EventKind::turn: return "takes a turn";
      case EventKind::spin: entry["number"] = event.amount; return fmt::format("spins {} {}", event.amount, event.what);
      case EventKind::land:
      case EventKind::pass:
        entry["space"] = edition_.data.board[event.item].id();
        return fmt::format("{} {}", event.kind == EventKind::land ? "lands on" : event.what, space_phrase(event.item));
      case EventKind::money:
      case EventKind::count: {
        entry["source"] = edition_.spec->sources[event.item];
        const char* verb = event.kind == EventKind::count ? "counts" : (event.amount < 0 ? "pays" : "receives");
        const std::int64_t amount = event.kind == EventKind::count ? event.amount : std::abs(event.amount);
        return fmt::format("{} {} ({})", verb, with_commas(amount), edition_.spec->sources[event.item]);
      }
      case EventKind::gain:
        entry["item"] = event.what;
        return fmt::format("{} {}", event.amount < 0 ? "loses" : "gets", counted(std::abs(event.amount), event.what));
      case EventKind::draw:
      case EventKind::release:
      case EventKind::hold: {
        const DeckSpec& deck = edition_.spec->decks[event.deck];
        entry["deck"] = deck.name;
        if (event.what == kFaceUp) entry["face_up"] = true;
        entry["card"] = edition_.data.deck(deck.name)[event.item].id();
        return fmt::format("{} the {} card {}",
                           event.kind == EventKind::draw   ? "turns up"
                           : event.kind == EventKind::hold ? "keeps"
                                                           : "gives up",
                           deck.name, card_label(edition_.data, deck, event.item));
      }
      case EventKind::change:
        if (event.deck < 0) entry["space"] = edition_.data.board[event.item].id();
        if (event.deck >= 0) entry["deck"] = edition_.spec->decks[event.deck].name;
        if (event.what == kNowOwns || event.what == kGivesUp) entry["owns"] = event.what == kNowOwns;
        return fmt::format("{} {}", event.what,
                           event.deck < 0 ? space_phrase(event.item)
                                          : card_label(edition_.data, edition_.spec->decks[event.deck], event.item));
      case EventKind::set:
        entry.update({{"counter", event.what}, {"value", event.amount}});
        return fmt::format("now has {} = {}", event.what, with_commas(event.amount));
      default: return event.amount == 0 ? std::string(event.what) : fmt::format("{} {}", event.what, event.amount);
    }
  }

  const Edition& edition_;
  unsigned viewers_;
  Json events_ = Json::array();
  std::size_t untold_ = 0;
  int turns_left_;
  int turn_;
  int decisions_ = 0;
  bool has_moved_ = false;  // in this turn
  std::vector<int> declined_offers_;
};

}  // namespace lifesim
