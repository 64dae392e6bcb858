// A SpongeBob player who buys the tickets that pay, and any ticket at all when far behind.
#include <lifesim/lifesim.h>

#include <cstdio>

int main() {
  const auto buy_ticket = [](const lifesim::Choice& choice) {
    const bool pays = choice.fact("ticket.expected") > choice.fact("ticket.price");
    const bool far_behind = choice.fact("best_rival.outlook") - choice.fact("outlook") > 500;
    return pays || far_behind ? 1 : 0;
  };
  const lifesim::Rule raffle{
      "raffle", {"ticket.expected", "ticket.price", "outlook", "best_rival.outlook"}, buy_ticket};

  lifesim::Controls controls;
  controls.strategies = {{"career", "daring", {raffle}}};
  try {
    const lifesim::Measurement share =
        lifesim::run("simulate", {{"lineup", "daring,career"}, {"games", "100k"}}, controls).at("players.0.win_share");
    std::printf("On the stand-in board, daring wins %.1f%% (%.1f to %.1f).\n", 100 * share.value, 100 * share.low,
                100 * share.high);
  } catch (const lifesim::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
