#include "sim/commands/play/answerer.h"

#include "sim/commands/studies/chosen_game.h"
#include "sim/commands/studies/narrator.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

constexpr std::string_view kAnswers = "--answers";
constexpr std::string_view kSpinIs = "spin=";

}  // namespace

std::vector<Reply> read_replies(const Options& options, const Edition& edition) {
  std::vector<Reply> replies;
  if (options.text("answers").empty()) return replies;
  const auto count = [](const std::string& word, int least) {
    return static_cast<int>(parse_count(word, std::string(kAnswers), least, INT32_MAX));
  };
  for (const std::string& word : options.list("answers", "")) {
    if (word.starts_with(kSpinIs)) {
      replies.push_back({Reply::Kind::spin, count(word.substr(kSpinIs.size()), 1)});
    } else if (word.find('=') != std::string::npos) {
      std::vector<DealtCard> cards;
      add_told_card(word, edition, kAnswers, cards);
      replies.push_back({Reply::Kind::card, 0, cards.front()});
    } else {
      replies.push_back({Reply::Kind::option, count(word, 0)});
    }
  }
  return replies;
}

Json replies_json(const std::vector<Reply>& replies, const Edition& edition) {
  Json words = Json::array();
  for (const Reply& reply : replies) {
    if (reply.kind == Reply::Kind::option) words.push_back(reply.number);
    if (reply.kind == Reply::Kind::spin) words.push_back(fmt::format("{}{}", kSpinIs, reply.number));
    if (reply.kind != Reply::Kind::card) continue;
    const std::string& deck = edition.spec->decks[reply.card.deck].name;
    words.push_back(deck + "=" + edition.data.deck(deck)[reply.card.row].id());
  }
  return words;
}

Answerer::Answerer(Listener& audience, const People& people, const Edition& edition)
    : audience_(audience), people_(people), edition_(edition) {
  told.spins_option = told.cards_option = kAnswers;
}

void Answerer::on(const Event& event) {
  if (event.kind == EventKind::turn) awaits_spin_ = people_.pauses && people_.has(event.seat);
  if (event.kind == EventKind::hold) held_[{event.seat, event.deck}] = event.item;
  audience_.on(event);
}

void Answerer::before_spin(const Situation& situation) {
  if (std::exchange(awaits_spin_, false)) answer(situation, 1, true);
}

int Answerer::overrule(const Situation& situation, int option) {
  const Question& question = situation.common().question;
  if (!people_.has(question.seat)) return option;
  awaits_spin_ &= question.seat != situation.common().mover;
  return answer(situation, question.options, false);
}

int Answerer::answer(const Situation& situation, int options, bool is_pause) {
  while (used_ < people_.replies.size()) {
    const Reply& reply = people_.replies[used_++];
    if (reply.kind == Reply::Kind::spin) told.spins.push_back(reply.number);
    if (reply.kind == Reply::Kind::card) tell_card(reply.card, is_pause);
    if (reply.kind != Reply::Kind::option) continue;
    if (reply.number < options) return reply.number;
    refuse(kAnswers,
           fmt::format("answer {} is {}, but its question has {}", used_, reply.number, counted(options, "option")),
           fmt::format("Give a number from 0 to {}.", options - 1));
  }
  std::vector<Reply> forced;
  forced.reserve(told.spins.size() + told.cards.size());
  for (const int spin : told.spins) forced.push_back({Reply::Kind::spin, spin});
  for (const DealtCard& card : told.cards) forced.push_back({Reply::Kind::card, 0, card});
  throw PersonIsAsked{situation.keep(), is_pause, std::move(forced)};
}

// A card of the game's own decks is held back between two steps of a turn, and only if it is free.
void Answerer::tell_card(const DealtCard& card, bool is_pause) {
  const DeckSpec& deck = edition_.spec->decks[card.deck];
  const std::string name = in_quotes(deck.name + "=" + edition_.data.deck(deck.name)[card.row].id());
  const auto is_this = [&](const auto& entry) { return entry.first.second == card.deck && entry.second == card.row; };
  if (!deck.own && std::ranges::any_of(held_, is_this)) refuse(kAnswers, "a player holds " + name, "Name another.");
  if (!deck.own && is_pause)
    refuse(kAnswers, name + " is of the game's own decks", "Name it at one of your decisions.");
  told.cards.push_back(card);
}

}  // namespace lifesim
