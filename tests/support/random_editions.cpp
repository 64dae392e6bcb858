#include "tests/support/random_editions.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "sim/games/specs.h"

namespace lifesim::test {
namespace {

// The standard distributions differ between platforms, so this uses the generator's own words.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : words_(seed) {}

  std::int64_t wide(std::int64_t low, std::int64_t high) { return low + words_() % (high - low + 1); }
  int between(int low, int high) { return static_cast<int>(wide(low, high)); }
  bool one_in(int odds) { return between(1, odds) == 1; }
  template <class T>
  T any_of(const std::vector<T>& items) {
    return items[wide(0, std::ssize(items) - 1)];
  }
  std::vector<int> shuffled(int size) {
    std::vector<int> order(size);
    std::iota(order.begin(), order.end(), 0);
    for (int last = size - 1; last > 0; --last) std::swap(order[last], order[between(0, last)]);
    return order;
  }

 private:
  std::mt19937_64 words_;
};

class EditionMaker {
 public:
  EditionMaker(const GameSpec& spec, std::uint64_t seed)
      : spec_(spec),
        dice_(seed),
        richest_(dice_.any_of<Money>({2, 10, 10, 500, 500, 1000, 100'000, kMaxAmount})),
        spinner_(dice_.one_in(3) ? dice_.between(1, kMaxSpinner) : dice_.any_of<int>({1, 2, 3, 4, 6, 10, 32})) {
    const int seats = static_cast<int>(spec.rules[index_by_name(spec.rules, "max_players")].max);
    players_ = dice_.one_in(4) ? dice_.between(1, seats) : seats;
    file_ = {{"format", 1}, {"game", spec.name}, {"name", "random-" + std::to_string(seed)}};
    file_["rules"] = {{"max_players", players_}, {"spinner", spinner_}};
  }

  Json make() {
    if (spec_.name == "spongebob") make_spongebob();
    if (spec_.name == "classic") make_classic();
    if (spec_.name == "trouble") make_trouble();
    return file_;
  }

 private:
  using Links = std::vector<std::vector<int>>;

  Money amount() { return dice_.one_in(8) ? 0 : dice_.wide(0, richest_); }
  int offer() { return dice_.between(1, dice_.one_in(2) ? 3 : kMaxOffer); }
  void set(const std::string& rule, Json value) { file_["rules"][rule] = std::move(value); }
  void set_switch(const std::string& rule) {
    set(rule, dice_.any_of(spec_.rules[index_by_name(spec_.rules, rule)].choices));
  }

  int deck_size(int least) {
    if (dice_.one_in(24)) return dice_.one_in(2) ? kMaxDeck : dice_.between(least, kMaxDeck);
    return least + dice_.between(0, dice_.any_of<int>({0, 2, 6, 12, 26}));
  }

  // `make_card` is told how many cards came before. Returns the cards in the deck.
  template <class MakeCard>
  int add_deck(const std::string& name, int least, const MakeCard& make_card) {
    const int size = deck_size(least);
    Json rows = Json::array();
    for (int cards = 0; cards < size;) {
      const int most = std::min(size - cards, size > 40 ? 30 : 3);
      const int count = size > 40 || dice_.one_in(4) ? dice_.between(1, most) : 1;
      Json row = make_card(cards);
      row["id"] = name + "-" + std::to_string(rows.size());
      if (count > 1) row["count"] = count;
      rows.push_back(std::move(row));
      cards += count;
    }
    Json& deck = file_["decks"][name] = Json::array();
    for (const int row : dice_.shuffled(static_cast<int>(rows.size()))) deck.push_back(rows[row]);
    return size;
  }

  bool needs_degree(int cards_before) { return cards_before >= players_ && dice_.one_in(2); }

  // Spaces 0 and 1 are the starts, the last is the end, and every link leads to a higher number.
  Links track_links() {
    const int size = dice_.between(3, dice_.any_of<int>({6, 20, 40, 40, 80, 160}));
    const int fork_odds = dice_.any_of<int>({3, 8, 20, 1000});
    Links links(size);
    std::vector<bool> reached(size);
    const auto link = [&](int from, int to) {
      if (std::count(links[from].begin(), links[from].end(), to) > 0) return;
      links[from].insert(links[from].begin() + dice_.wide(0, std::ssize(links[from])), to);
      reached[to] = true;
    };
    for (int space = 0; space + 1 < size; ++space) {
      const int nearest = std::max(space + 1, 2);
      const auto further = [&] { return std::min(nearest + dice_.between(0, 7), size - 1); };
      link(space, space == 0 || (reached[nearest] && dice_.one_in(2)) ? further() : nearest);
      const int branches = dice_.one_in(fork_odds) ? dice_.between(2, kMaxBranches) : 1;
      for (int branch = 1; branch < branches; ++branch) link(space, further());
    }
    return links;
  }

  // Some kinds are made common and others absent, so that rare events pile up.
  std::vector<const KindSpec*> common_kinds() {
    std::vector<const KindSpec*> kinds{&spec_.kinds.front()};
    for (const KindSpec& kind : spec_.kinds) {
      if (!kind.landmark) kinds.insert(kinds.end(), dice_.any_of<int>({0, 1, 1, 1, 2, 6}), &kind);
    }
    return kinds;
  }

  Json space_of(const KindSpec& kind) {
    Json row = {{"kind", kind.name}};
    for (const FieldSpec& field : kind.fields) {
      if (field.name == "amount") row["amount"] = amount();
      if (field.name == "career" && dice_.one_in(2)) row["career"] = any_career();
    }
    return row;
  }

  Json any_career() {
    const Json& careers = file_["decks"]["career"];
    return careers[dice_.wide(0, std::ssize(careers) - 1)]["id"];
  }

  void add_track() {
    const Links links = track_links();
    const int size = static_cast<int>(links.size());
    const std::vector<const KindSpec*> kinds = common_kinds();
    std::vector<Json> rows{{{"kind", "start_college"}}, {{"kind", "start_career"}}};
    std::vector<std::set<const KindSpec*>> stops_met(size);
    const int stop_odds = dice_.any_of<int>({3, 6, 6, size});
    for (int space = 2; space + 1 < size; ++space) {
      const KindSpec* kind = dice_.any_of(kinds);
      for (const KindSpec& stop : spec_.kinds) {
        const bool is_stop = stop.landmark && !stop.name.starts_with("start_") && stop.name != "retire";
        if (is_stop && !stops_met[space].contains(&stop) && dice_.one_in(stop_odds)) kind = &stop;
      }
      rows.push_back(space_of(*kind));
      if (kind->landmark) stops_met[space].insert(kind);
      for (const int next : links[space]) stops_met[next].insert(stops_met[space].begin(), stops_met[space].end());
    }
    rows.push_back({{"kind", "retire"}});
    add_board(std::move(rows), links);
  }

  void add_board(std::vector<Json> rows, const Links& links) {
    std::vector<int> order = dice_.shuffled(static_cast<int>(rows.size()));
    if (!dice_.one_in(3)) std::sort(order.begin(), order.end());
    for (std::size_t place = 0; place < order.size(); ++place) {
      const int space = order[place];
      rows[space]["id"] = "s" + std::to_string(space);
      const bool goes_on = place + 1 < order.size() || spec_.loop;
      if (!goes_on || links[space] != std::vector{order[(place + 1) % order.size()]}) {
        for (const int next : links[space]) rows[space]["next"].push_back("s" + std::to_string(next));
      }
      file_["board"].push_back(rows[space]);
    }
  }

  Json ticket() {
    std::vector<int> numbers = dice_.shuffled(spinner_);
    numbers.resize(dice_.between(1, spinner_));
    for (int& number : numbers) ++number;
    return {{"prize", amount()}, {"numbers", numbers}};
  }

  void make_spongebob() {
    const int most_tiles = dice_.any_of<int>({1, 3, 3, 9});
    for (const char* rule : {"start_cash", "ticket_price", "tile_value"}) set(rule, amount() / dice_.between(1, 4));
    set("tile_supply", most_tiles + dice_.any_of<int>({0, 1, 5, 50}));
    set("cards_offered", offer());
    for (const char* rule : {"occupied", "shortfall"}) set_switch(rule);
    set("retiree_spin", !dice_.one_in(3));
    add_deck("career", players_,
             [&](int before) { return Json{{"salary", amount()}, {"degree", needs_degree(before)}}; });
    add_deck("pet", players_, [&](int) { return Json{{"fee", amount()}}; });
    add_deck("home", players_, [&](int) { return Json{{"rent", amount()}, {"value", amount()}}; });
    add_deck("life", 1, [&](int) { return Json{{"tiles", dice_.between(0, most_tiles)}}; });
    add_deck("expense", 1, [&](int) { return Json{{"amount", amount()}}; });
    add_deck("raffle", 0, [&](int) { return ticket(); });
    add_track();
  }

  void make_classic() {
    for (const char* rule :
         {"start_cash", "college_cash", "auto_insurance", "stock_price", "stock_dividend", "speeding_fine"}) {
      set(rule, amount() / dice_.between(1, 4));
    }
    const Money loan = dice_.wide(richest_ / 8 + 1, richest_);
    set("loan", loan);
    set("loan_repayment", std::min(dice_.wide(0, 2 * loan), kMaxAmount));
    set("college_loans", dice_.between(0, 4));
    for (const char* rule : {"graduate_offer", "night_school_offer"}) set(rule, offer());
    set("stocks", dice_.between(0, dice_.one_in(2) ? spinner_ : std::min(spinner_, 3)));
    for (const char* rule : {"occupied", "career_change", "tile_shortage"}) set_switch(rule);
    set("house_resale_percent", dice_.any_of<int>({0, 33, 100, 150}));
    add_deck("career", players_, [&](int before) { return Json{{"degree", needs_degree(before)}}; });
    add_deck("salary", players_, [&](int) { return Json{{"salary", amount()}, {"tax", amount()}}; });
    add_deck("house", players_, [&](int) { return Json{{"price", amount()}, {"insurance", amount()}}; });
    const int tiles = add_deck("tile", 1, [&](int) { return Json{{"value", amount()}}; });
    set("estates_tiles", dice_.between(0, dice_.one_in(3) ? tiles : std::min(tiles, 4)));
    if (!dice_.one_in(4)) set("speeding_career", any_career());
    add_track();
  }

  Json action_card() {
    const auto effect = dice_.any_of<std::string>({"pegs", "rivals_pegs", "move", "send_back"});
    const int reach = effect == "move" ? dice_.any_of<int>({4, 4, 200}) : 3;
    return {{"effect", effect}, {"amount", dice_.between(effect == "send_back" ? 0 : -reach, reach)}};
  }

  void make_trouble() {
    Json die = Json::array();
    for (int face = dice_.between(1, 8); face > 0; --face) {
      die.push_back(dice_.any_of<std::string>({"arrow", "arrow", "double", "u_turn", "switch"}));
    }
    set("die", die);
    set("cars", dice_.between(1, 4));
    set("pegs_needed", dice_.between(0, 5));
    for (const char* rule : {"baby_pass", "baby_land"}) set(rule, dice_.between(0, 3));
    for (int number = 0; number < spinner_; ++number) file_["rules"]["speedway"].push_back(dice_.between(-2, 3));
    set("max_turns", dice_.any_of<int>({1, 30, 300, 300, 1000}));
    add_deck("action", 1, [&](int) { return action_card(); });

    const int size = players_ + dice_.between(0, dice_.any_of<int>({2, 10, 30, 30, 150}));
    const int entries = std::min(size, players_ + dice_.any_of<int>({0, 0, 1, 3}));
    const std::vector<const KindSpec*> kinds = common_kinds();
    std::vector<Json> rows;
    Links links;
    for (const int rank : dice_.shuffled(size)) {
      rows.push_back(rank < entries ? Json{{"kind", "entry"}} : space_of(*dice_.any_of(kinds)));
      links.push_back({static_cast<int>(rows.size()) % size});
    }
    add_board(std::move(rows), links);
  }

  const GameSpec& spec_;
  Dice dice_;
  Money richest_;
  int spinner_;
  int players_ = 0;
  Json file_;
};

}  // namespace

Json random_edition_json(std::string_view game, std::uint64_t seed) {
  const auto& specs = game_specs();
  const auto found = std::find_if(specs.begin(), specs.end(), [&](const GameSpec* spec) { return spec->name == game; });
  return EditionMaker(*specs.at(found - specs.begin()), seed).make();
}

Edition random_edition(std::string_view game, std::uint64_t seed) {
  return edition_from_json(random_edition_json(game, seed), "random edition " + std::to_string(seed));
}

}  // namespace lifesim::test
