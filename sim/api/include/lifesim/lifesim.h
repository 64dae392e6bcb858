// lifesim as a library: run any command, with strategies written in C++. This header is the whole public API.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)

namespace lifesim {

// Bad input, or a file that could not be written. The message names the cause and the fix.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A decision to be made, with only what the player may see.
class Choice {
 public:
  virtual int options() const = 0;
  // One of the facts that the rule asked for, as it stands for that option.
  virtual double fact(std::string_view name, int option = 0) const = 0;

 protected:
  ~Choice() = default;
};

struct Rule {
  std::string decision;
  std::vector<std::string> facts;  // `lifesim strategy show` lists them
  // Gives an option, from 0; for a yes-or-no decision, 0 is no and 1 is yes. It is called from many threads at once.
  std::function<int(const Choice&)> choose;
};

struct Contestant {
  std::string strategy;  // as in --lineup; it makes the decisions that no rule does
  std::string name{};    // in results; the strategy by default
  std::vector<Rule> rules{};
};

// Each member means what the option of that name does.
struct Simulation {
  std::string edition = "spongebob";
  std::vector<std::string> set{};
  std::vector<Contestant> lineup{};  // the edition's usual lineup when empty
  std::string seating = "balanced";
  std::uint64_t games = 1'000'000;
  std::uint64_t seed = 1;
  int threads = 0;  // 0: the cores that the process may use
};

// With its standard error and 95% interval. What cannot be estimated is NaN.
struct Measurement {
  double value;
  double se;
  double low;
  double high;
};

class Result {
 public:
  explicit Result(std::string json) : json_(std::move(json)) {}

  // As --json prints it. For an `edition` or `strategy` command, what --json prints is under `results`.
  const std::string& json() const { return json_; }
  // The estimate at a path under `results`, as in "players.0.win_share".
  Measurement at(const std::string& path) const;
  // As the program would print or write it. The format is "text", "json", "csv", "md" or "html".
  std::string render(const std::string& format) const;
  // Whether it holds only some of the games, because the run was cancelled or is a shard.
  bool partial() const;
  // 1 when a check failed, 3 when one is undecided, and otherwise 0.
  int status() const;

 private:
  std::string json_;
};

Result simulate(const Simulation& simulation);

// What a command line cannot give. `progress` and `warn` are called on the thread that called `run`.
struct Controls {
  std::vector<Contestant> strategies{};  // each one's `name` can stand wherever an option takes a strategy
  std::function<void(const std::string& stage, double done)> progress{};  // `done` runs from 0 to 1 in each stage
  std::function<void(const std::string& message)> warn{};
  const std::atomic<bool>* cancel = nullptr;  // once it is set, from any thread, the run gives what it has so far
};

// Any command, as in run("check", {{"", "balance.json"}, {"junit", "out.xml"}}). Options go without their dashes, a
// flag has an empty value, and an argument that follows no option has an empty name. Runs may go on at once.
Result run(const std::string& command, const std::vector<std::pair<std::string, std::string>>& options = {},
           const Controls& controls = {});

}  // namespace lifesim

#pragma GCC visibility pop
