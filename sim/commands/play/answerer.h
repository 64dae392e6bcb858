// Gives the people's answers in place of their stand-in strategy's.
#pragma once

#include "sim/commands/setup/options.h"

namespace lifesim {

// An option's number, or luck that a person has named for what comes next.
struct Reply {
  enum class Kind { option, spin, card } kind = Kind::option;
  int number = 0;
  DealtCard card;
};

std::vector<Reply> read_replies(const Options& options, const Edition& edition);
// As in --answers: numbers, and text for the rest.
Json replies_json(const std::vector<Reply>& replies, const Edition& edition);

// Thrown when a person is asked, and the answers have run out.
struct PersonIsAsked {
  std::shared_ptr<const Situation> situation;
  bool is_pause = false;      // before their spin
  std::vector<Reply> forced;  // named, and yet to come up
};

struct People {
  unsigned seats = 0;  // a bit for each
  std::vector<Reply> replies;
  bool pauses = false;  // a turn in which they have not been asked waits before its spin

  bool has(int seat) const { return (seats >> seat & 1U) != 0; }
};

// Passes the game on to `audience`.
class Answerer final : public Listener {
 public:
  Answerer(Listener& audience, const People& people, const Edition& edition);

  std::size_t replies_used() const { return used_; }

  void on(const Event& event) override;
  void before_spin(const Situation& situation) override;
  int overrule(const Situation& situation, int option) override;
  void decided(const Situation& situation, int option) override { audience_.decided(situation, option); }
  void turn_ended(const Situation& situation) override { audience_.turn_ended(situation); }

 private:
  int answer(const Situation& situation, int options, bool is_pause);
  void tell_card(const DealtCard& card, bool is_pause);

  Listener& audience_;
  const People& people_;
  const Edition& edition_;
  std::size_t used_ = 0;
  bool awaits_spin_ = false;
  std::map<std::pair<int, int>, int> held_;  // the row, by seat and deck
};

}  // namespace lifesim
