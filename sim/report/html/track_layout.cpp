#include "sim/report/html/track_layout.h"

#include <algorithm>

namespace lifesim::report::html {
namespace {

// The board without its loops.
struct ForwardGraph {
  std::vector<int> order;  // each space comes before those it leads to
  std::vector<std::vector<int>> next;
};

ForwardGraph forward_graph(const BoardMap& map) {
  enum class Visit { unseen, open, closed };
  const int count = static_cast<int>(map.spaces.size());
  ForwardGraph graph{{}, std::vector<std::vector<int>>(count)};
  std::vector<Visit> visits(count, Visit::unseen);
  std::vector<std::size_t> tried(count, 0);
  for (int root = 0; root < count; ++root) {
    if (visits[root] != Visit::unseen) continue;
    for (std::vector<int> path{root}; !path.empty();) {
      const int space = path.back();
      visits[space] = Visit::open;
      if (tried[space] == map.spaces[space].next.size()) {
        visits[space] = Visit::closed;
        graph.order.push_back(space);
        path.pop_back();
        continue;
      }
      const int next = map.spaces[space].next[tried[space]++];
      if (next < 0 || next >= count || visits[next] == Visit::open) continue;
      std::vector<int>& kept = graph.next[space];
      if (std::find(kept.begin(), kept.end(), next) == kept.end()) kept.push_back(next);
      if (visits[next] == Visit::unseen) path.push_back(next);
    }
  }
  std::reverse(graph.order.begin(), graph.order.end());
  return graph;
}

// Each space lies as late as it can, so that the shorter of two starts begins nearer their join.
std::vector<std::vector<int>> spaces_by_step(const ForwardGraph& graph) {
  std::vector<int> steps_left(graph.order.size(), 0);
  int most = -1;
  for (auto space = graph.order.rbegin(); space != graph.order.rend(); ++space) {
    for (const int next : graph.next[*space]) steps_left[*space] = std::max(steps_left[*space], steps_left[next] + 1);
    most = std::max(most, steps_left[*space]);
  }
  std::vector<std::vector<int>> steps(most + 1);
  for (int space = 0; space < std::ssize(steps_left); ++space) steps[most - steps_left[space]].push_back(space);
  return steps;
}

// Runs of track that each keep to one lane, in order from top to bottom. A branch is slotted in right beside the
// strand it leaves, so nested forks do not cross.
class Strands {
 public:
  // The topmost strand that leads to the space, or a new one that begins at `step`, just below `beside`.
  int leading_to(int space, int step, std::optional<int> beside) {
    const auto found = std::find_if(order_.begin(), order_.end(), [&](int id) { return strands_[id].target == space; });
    if (found != order_.end()) return *found;
    const int id = static_cast<int>(strands_.size());
    strands_.push_back({space, step, step});
    order_.insert(beside ? std::find(order_.begin(), order_.end(), *beside) + 1 : order_.end(), id);
    return id;
  }

  // Ends the strands that join here, and gives the one that carries on.
  int arrive_at(int space, int step) {
    const int carrier = leading_to(space, step, std::nullopt);
    for (Strand& strand : strands_) {
      if (strand.target == space) strand.end_step = step;
    }
    strands_[carrier].end_step = step + 1;
    return carrier;
  }

  void send(int id, int space) { strands_[id].target = space; }

  // By strand: the first lane that is clear of all those above it.
  std::vector<int> lanes(int steps) const {
    std::vector<int> lanes(strands_.size(), 0);
    std::vector<int> first_clear(steps, 0);
    for (const int id : order_) {
      const auto first = first_clear.begin() + strands_[id].first_step;
      const auto end = first_clear.begin() + strands_[id].end_step;
      if (first != end) lanes[id] = *std::max_element(first, end);
      std::fill(first, end, lanes[id] + 1);
    }
    return lanes;
  }

 private:
  struct Strand {
    int target = 0;
    int first_step = 0;
    int end_step = 0;  // one past its last
  };
  std::vector<Strand> strands_;
  std::vector<int> order_;
};

}  // namespace

TrackLayout lay_out_track(const BoardMap& map) {
  const ForwardGraph graph = forward_graph(map);
  // Until the end, each `lane` holds a strand's id.
  TrackLayout layout{std::vector<TrackLayout::Place>(map.spaces.size())};
  Strands strands;
  for (const std::vector<int>& spaces : spaces_by_step(graph)) {
    const int step = layout.steps++;
    for (const int space : spaces) {
      int strand = strands.arrive_at(space, step);
      layout.places[space] = {step, strand};
      for (const int next : graph.next[space]) {
        if (next == graph.next[space].front()) {
          strands.send(strand, next);
        } else {
          strand = strands.leading_to(next, step + 1, strand);
        }
        layout.links.push_back({space, next, strand});
      }
    }
  }
  const std::vector<int> lanes = strands.lanes(layout.steps);
  for (auto& place : layout.places) place.lane = lanes[place.lane];
  for (auto& link : layout.links) link.lane = lanes[link.lane];
  return layout;
}

std::vector<int> single_loop(const BoardMap& map) {
  std::vector<int> loop;
  int space = 0;
  while (loop.size() < map.spaces.size() && (loop.empty() || space != 0)) {
    const std::vector<int>& next = map.spaces[space].next;
    if (next.size() != 1 || next.front() < 0 || next.front() >= std::ssize(map.spaces)) return {};
    loop.push_back(space);
    space = next.front();
  }
  return space == 0 && loop.size() == map.spaces.size() ? loop : std::vector<int>{};
}

}  // namespace lifesim::report::html
