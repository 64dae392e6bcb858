// The engines look moves up in tables. Here the same moves are made one step at a time, as the rules tell them.
#include "tests/engine/seeded_game.h"
#include "tests/support/matches.h"

namespace lifesim::test::step_by_step {

// The space, pay days and steps left after walking until the steps run out or a stop or a fork is met.
std::vector<int> walk(const EditionData& data, const Track& track, int space, int steps) {
  int pay_days = 0;
  while (steps > 0 && track.next(space).size() == 1) {
    space = track.next(space).front();
    const std::string& kind = data.board[space].text("kind");
    pay_days += kind == "pay_day";
    const bool stops = kind == "retire" || kind == "marry" || kind == "job_search" || kind == "buy_house";
    steps = stops ? 0 : steps - 1;
  }
  return {space, pay_days, steps};
}

TEST_CASE("track: every hop is the walk that it stands for") {
  check_random_editions("classic", [](const Sample& sample) {
    const Track track(sample.edition.data, classic::spec().kinds);
    for (int space = 0; space < track.size(); ++space) {
      if (track.next(space).empty()) continue;
      const int steps = 1 + static_cast<int>((sample.id.game + space) % track.spinner());
      const Hop hop = track.hop(space, steps);
      RC_ASSERT(walk(sample.edition.data, track, space, steps) ==
                (std::vector{hop.space(), hop.pay_days(), hop.steps_left()}));
    }
  });
}

// For each drive: the car, where it ends (-1 for home) and the pegs that it earns.
void add_drives(const trouble::Rules& rules, const trouble::State& state, int car, std::vector<int>& drives) {
  const bool at_start = !state.is_on_track(car);
  if ((state.at_home & trouble::only(car)) != 0 || (at_start && state.steps < 0)) return;
  const int turn_off = rules.turn_off(state.mover, state.players);
  int space = at_start ? turn_off : state.spaces[car];
  int earned = 0;
  int earned_by_home = -1;
  for (int left = std::abs(state.steps); left > 0; --left) {
    const bool on_turn_off = space == turn_off && !(at_start && left == state.steps);
    if (state.steps > 0 && on_turn_off && earned_by_home < 0 && state.pegs[car] + earned >= rules.pegs_needed) {
      earned_by_home = earned;
    }
    space = (space + (state.steps > 0 ? 1 : rules.size - 1)) % rules.size;
    if (rules.kinds[space] == trouble::kBaby) earned += left == 1 ? rules.baby_land : rules.baby_pass;
  }
  bool blocked = false;
  for (int own = state.mover * trouble::kMaxCars; own < (state.mover + 1) * trouble::kMaxCars; ++own) {
    blocked |= own != car && state.is_on_track(own) && state.spaces[own] == space;
  }
  if (!blocked) drives.insert(drives.end(), {car, space, earned});
  if (earned_by_home >= 0) drives.insert(drives.end(), {car, -1, earned_by_home});
}

TEST_CASE("trouble: the drives on offer are those found by counting out the steps") {
  check_random_editions("trouble", [](const Sample& sample) {
    const trouble::Rules rules(sample.edition.data);
    trouble::State state = trouble::Game::start(rules, sample.players);
    play_at_random<trouble::Game>(rules, state, sample.id, [&] {
      if (state.question.decision != trouble::kMove) return;
      std::vector<int> counted;
      for (int car = 0; car < rules.cars; ++car)
        add_drives(rules, state, state.mover * trouble::kMaxCars + car, counted);
      std::vector<int> listed;
      for (int option = 0; option < state.drive_count; ++option) {
        const trouble::Drive drive = trouble::drive_of_option(state, option);
        const trouble::Route route = rules.route(state.spaces[drive.car], state.steps);
        const int pegs = drive.goes_home ? trouble::pegs_on_the_way_home(rules, state, drive.car) : route.pegs;
        listed.insert(listed.end(), {drive.car, drive.goes_home ? -1 : route.to, pegs});
      }
      RC_ASSERT(listed == counted);
    });
  });
}

TEST_CASE("luck made many moves ahead is the luck of each move alone") {
  const GameId id{0xFEDC'BA98'7654'3210, 0x1'FFFF'FFFF};
  BlocksAhead ahead(id, Purpose::choice);
  for (const int move : {0, 1, 31, 32, 63, 64, 5, 999'999}) {
    for (int seat = 0; seat < kMaxPlayers; ++seat) {
      ahead.reach(seat, move);
      const Block alone = random_block(id, Purpose::choice, seat, move, 0);
      for (int word = 0; word < kWordsPerBlock; ++word) CHECK(ahead.word(word) == alone[word]);
    }
  }
}

TEST_CASE("a choice never shifts a later spin") {
  struct Spins : Listener {
    std::vector<std::int64_t> first_seats;
    void on(const Event& event) override {
      if (event.kind == EventKind::spin && event.seat == 0 && event.what == "to move")
        first_seats.push_back(event.amount);
    }
  };
  for (const char* game : {"spongebob", "classic"}) {
    std::vector<std::vector<std::int64_t>> spins;
    for (const char* lineup : {"college,career", "random,gambler"}) {
      Spins heard;
      make_match(setup_of(load_edition(game), lineup, Seating::fixed))->watch(41, heard);
      REQUIRE(heard.first_seats.size() >= 12);
      spins.emplace_back(heard.first_seats.begin(), heard.first_seats.begin() + 12);
    }
    CHECK(spins[0] == spins[1]);
  }
}

}  // namespace lifesim::test::step_by_step
