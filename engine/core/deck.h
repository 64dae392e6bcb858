#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <cstring>

#include "engine/core/luck.h"

namespace lifesim {

// A face-down deck whose used cards go to the bottom. It is shuffled lazily, one draw at a time, so it holds only
// what the players have seen.
class Deck {
 public:
  Deck() = default;
  explicit Deck(int cards) : size_(cards), unseen_(cards), order_(kInOrder) {}

  // For the lanes, which keep these apart from the order of the cards.
  struct Counts {
    int size;
    int unseen;
    int top;
  };
  Counts take_apart(std::uint8_t* order) const {
    std::memcpy(order, order_.data(), size_);
    return {size_, unseen_, top_};
  }

  int size() const { return size_; }
  int card_at(int place) const { return static_cast<int>(order_[place]); }

  bool all_seen() const { return unseen_ == 0; }

  bool holds_distinct_cards() const {
    std::bitset<kMaxDeck + 1> cards;
    for (int place = 0; place < size_; ++place) cards.set(card_at(place));
    return static_cast<int>(cards.count()) == size_;
  }

  template <class Luck>
  int draw(Luck& luck, int word) {
    return turn_up(top_ + luck.pick(word, std::max(unseen_, 1)));
  }

  // For positions typed in: `card` must be unseen.
  void draw_known(int card) {
    turn_up(static_cast<int>(std::find(&order_[top_], &order_[size_], static_cast<Slot>(card)) - order_.data()));
  }

  void remove_last_drawn() {
    const int place = (top_ == 0 ? size_ : top_) - 1;
    std::copy(&order_[place + 1], &order_[size_], &order_[place]);
    --size_;
    top_ = place == size_ ? 0 : place;
  }

  void reshuffle() {
    top_ = 0;
    unseen_ = size_;
  }

  // The unseen cards lie in an order that means nothing. Sorting them keeps a search from depending on it.
  void sort_unseen() { std::sort(&order_[top_], &order_[top_ + unseen_]); }

  void reverse_unseen() { std::reverse(&order_[top_], &order_[top_ + unseen_]); }

 private:
  enum class Slot : std::uint8_t {};  // unlike a plain byte, it cannot alias the rest of the state

  static_assert(kMaxDeck <= UINT8_MAX);
  using Order = std::array<Slot, kMaxDeck + 1>;

  static constexpr Order kInOrder = [] {
    Order order{};
    for (std::size_t card = 0; card < order.size(); ++card) order[card] = static_cast<Slot>(card);
    return order;
  }();

  int turn_up(int place) {
    const Slot card = order_[place];
    order_[place] = order_[top_];
    order_[top_] = card;
    unseen_ = std::max(unseen_ - 1, 0);
    top_ = (top_ + 1) * (top_ + 1 != size_);
    return static_cast<int>(card);
  }

  int size_ = 0;
  int unseen_ = 0;
  int top_ = 0;
  Order order_{};
};

}  // namespace lifesim
