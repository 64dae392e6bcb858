#include "engine/track/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "engine/track/own_keys.h"
#include "engine/track/track.h"

namespace lifesim {
namespace {

bool starts_route(std::string_view kind) { return kind == "start_college" || kind == "start_career"; }

// The one row of that kind, or -1. A row of unknown kind may be the missing one, so then absence is not reported.
int check_single(const EditionData& data, std::string_view kind, Faults& faults) {
  const std::vector<int> rows = rows_of_kind(data.board, kind);
  if (rows.empty() && rows_of_kind(data.board, "").empty()) {
    faults.push_back({Place::space(), fmt::format("there is no '{}' space", kind), "Add exactly one."});
  }
  for (std::size_t extra = 1; extra < rows.size(); ++extra) {
    faults.push_back({Place::space(rows[extra], "kind"),
                      fmt::format("a second '{}' space, after '{}'", kind, data.board[rows[0]].id()),
                      "Keep exactly one."});
  }
  return rows.size() == 1 ? rows[0] : -1;
}

// A ring may name a start in `next`, but a row that runs on into one has been overlooked.
void check_nothing_leads_to_a_start(const EditionData& data, std::string_view lone_start, bool may_go_round,
                                    Links& links, Faults& faults) {
  for (std::size_t row = 0; row < links.size(); ++row) {
    if (may_go_round && !data.board[row].texts("next").empty()) continue;
    std::erase_if(links[row], [&](int next) {
      const std::string& kind = data.board[next].text("kind");
      if (!starts_route(kind) && kind != lone_start) return false;
      faults.push_back({Place::space(static_cast<int>(row)),
                        fmt::format("it leads to the start space '{}'", data.board[next].id()),
                        "Give it a 'next' that names where its route goes on."});
      return true;
    });
  }
}

void check_no_loop(const EditionData& data, const Links& links, Faults& faults) {
  enum class Seen { no, on_path, done };
  std::vector<Seen> seen(links.size(), Seen::no);
  std::vector<std::pair<int, std::size_t>> path;
  for (std::size_t root = 0; root < links.size(); ++root) {
    if (seen[root] == Seen::no) path.emplace_back(root, 0);
    while (!path.empty()) {
      const int row = path.back().first;
      const std::size_t branch = path.back().second++;
      seen[row] = branch < links[row].size() ? Seen::on_path : Seen::done;
      if (seen[row] == Seen::done) {
        path.pop_back();
      } else if (const int next = links[row][branch]; seen[next] == Seen::no) {
        path.emplace_back(next, 0);
      } else if (seen[next] == Seen::on_path) {
        faults.push_back({Place::space(row), fmt::format("it leads back to '{}', making a loop", data.board[next].id()),
                          "Point 'next' at a space nearer to 'retire'."});
      }
    }
  }
}

// The steps of some way from a row back to `home`, if one takes no more than `most`.
std::optional<std::int64_t> steps_round(const Links& links, int row, int home, std::int64_t most) {
  if (most == 0) return std::nullopt;
  for (const int next : links[row]) {
    if (next == home) return 1;
    if (const auto rest = steps_round(links, next, home, most - 1)) return 1 + *rest;
  }
  return std::nullopt;
}

// A pawn would be bumped round a full loop for ever.
void check_room_on_loops(const EditionData& data, const Links& links, Faults& faults) {
  const std::int64_t players = data.rules.number("max_players", 1);
  for (int row = 0; data.rules.text("occupied") == "bump" && row < std::ssize(links); ++row) {
    if (const auto steps = steps_round(links, row, row, players - 1)) {
      return faults.push_back({Place::space(row),
                               fmt::format("a loop of {} spaces has no room to bump {} players", *steps, players),
                               "Make it longer, or let pawns share a space."});
    }
  }
}

void spread(const Links& links, int from, std::vector<bool>& reached) {
  std::vector<int> waiting{from};
  while (!waiting.empty()) {
    const int row = waiting.back();
    waiting.pop_back();
    if (reached[row]) continue;
    reached[row] = true;
    waiting.insert(waiting.end(), links[row].begin(), links[row].end());
  }
}

// Reports only the first space of each stretch that is cut off.
void check_reachable(const EditionData& data, const Links& links, int college, int career, Faults& faults) {
  std::vector<bool> reached(links.size());
  spread(links, college, reached);
  spread(links, career, reached);
  for (const int target : own::jump_targets(data)) spread(links, target, reached);
  for (int row = 0; row < static_cast<int>(links.size()); ++row) {
    if (reached[row]) continue;
    faults.push_back({Place::space(row), "it is unreachable: no route from a start comes here",
                      "Name it in another space's 'next', or remove it."});
    spread(links, row, reached);
  }
}

void check_stop(const EditionData& data, const Links& links, std::string_view kind, Faults& faults) {
  std::vector<int> met_at(links.size(), -1);
  std::vector<bool> avoidable(links.size());
  for (const int row : route_order(links)) {
    const std::string& here = data.board[row].text("kind");
    if (starts_route(here)) avoidable[row] = true;
    if (here == kind && met_at[row] >= 0) {
      faults.push_back({Place::space(row, "kind"),
                        fmt::format("a route meets '{}' twice: first at '{}'", kind, data.board[met_at[row]].id()),
                        "Keep one on each route."});
    }
    if (here == "retire" && avoidable[row]) {
      faults.push_back(
          {Place::space(), fmt::format("a route has no '{}' stop", kind), "Add one, unless that is meant.", true});
    }
    for (const int next : links[row]) {
      met_at[next] = std::max(met_at[next], here == kind ? row : met_at[row]);
      if (avoidable[row] && here != kind) avoidable[next] = true;
    }
  }
}

// Classic's career route takes its job on the first turn, so it needs no job search.
void drop_harmless_warnings(const EditionData& data, const Links& links, int college, Faults& stop_faults) {
  Links until_stop = links;
  for (const int row : rows_of_kind(data.board, "job_search")) until_stop[row].clear();
  std::vector<bool> reached(links.size());
  spread(until_stop, college, reached);
  const std::vector<int> ends = rows_of_kind(data.board, "retire");
  if (std::any_of(ends.begin(), ends.end(), [&](int end) { return reached[end]; })) return;
  std::erase_if(stop_faults, [](const Fault& fault) { return fault.warning; });
}

}  // namespace

void check_track(const EditionData& data, const std::vector<KindSpec>& kinds, Faults& faults) {
  const bool has_routes =
      std::ranges::any_of(data.board, [](const Record& space) { return starts_route(space.text("kind")); });
  const bool may_lack_routes = index_by_name(kinds, "start") >= 0;
  const bool starts_alike = may_lack_routes && !has_routes;
  const int college = check_single(data, starts_alike ? "start" : "start_college", faults);
  const int career = starts_alike ? college : check_single(data, "start_career", faults);
  for (const int row : may_lack_routes&& has_routes ? rows_of_kind(data.board, "start") : std::vector<int>{}) {
    faults.push_back({Place::space(row, "kind"), "a board with routes has no 'start'",
                      "Keep 'start', or else 'start_college' and 'start_career'."});
  }
  const Links all_links = link_rows(data.board, false);
  const bool goes_round = may_lack_routes && without_loops(all_links) != all_links;
  if (!rows_of_kind(data.board, "retire").empty() || !(goes_round || data.rules.has("rounds")))
    check_single(data, "retire", faults);

  const std::size_t before_links = faults.size();
  Links links = link_rows(data.board, false, faults);
  const bool links_whole = faults.size() == before_links;
  check_nothing_leads_to_a_start(data, starts_alike ? "start" : "start_career", goes_round, links, faults);
  goes_round ? check_room_on_loops(data, links, faults) : check_no_loop(data, links, faults);
  if (college < 0 || career < 0) return;
  if (links_whole) check_reachable(data, links, college, career, faults);

  for (std::size_t kind = kTrackKinds; kind < kinds.size(); ++kind) {
    if (!kinds[kind].landmark || may_lack_routes) continue;
    Faults stop_faults;
    check_stop(data, links, kinds[kind].name, stop_faults);
    if (kinds[kind].name == "job_search") drop_harmless_warnings(data, links, college, stop_faults);
    faults.insert(faults.end(), stop_faults.begin(), stop_faults.end());
  }
}

void check_card_for_each_player(const EditionData& data, const std::string& deck, Faults& faults) {
  const std::vector<int> cards = data.cards(deck);
  const auto open =
      std::count_if(cards.begin(), cards.end(), [&](int row) { return !data.deck(deck)[row].flag("degree"); });
  const std::int64_t players = data.rules.number("max_players");
  if (open >= players) return;
  faults.push_back({Place::card(deck),
                    fmt::format("the deck is too small: it has {} {}{} for {} players", open,
                                open == 1 ? "card" : "cards", deck == "career" ? " without 'degree'" : "", players),
                    "Add cards, or lower rules.max_players."});
}

void check_worst_case(double worst_score, Faults& faults) {
  if (worst_score <= kMaxScore) return;
  faults.push_back(
      {{},
       fmt::format("a score could reach {:.2g}, past the limit of 10^13 on a worst-case score", worst_score),
       "Scale the amounts down."});
}

}  // namespace lifesim
