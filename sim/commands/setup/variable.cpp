#include "sim/commands/setup/variable.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/core/errors.h"
#include "sim/input/strategies/strategy_words.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

constexpr double kMostSteps = 10'000;

// 1, 2 or 5 times a power of ten.
double round_step(double at_least) {
  const double power = std::pow(10.0, std::floor(std::log10(at_least)));
  for (const double step : {power, 2 * power, 5 * power}) {
    if (step >= at_least * (1 - 1e-9)) return step;
  }
  return 10 * power;
}

}  // namespace

std::string plain_number(double number) { return fmt::format("{:.12g}", number + 0.0); }

EditionPtr varied_edition(const Edition& edition, const std::vector<std::string>& changes) {
  try {
    return std::make_shared<const Edition>(change_edition(edition, changes));
  } catch (const InputError& error) {
    std::string message = error.what();
    for (std::size_t at = message.find("--set "); at != std::string::npos; at = message.find("--set ", at))
      message.replace(at, 5, "--vary");
    throw InputError(message);
  }
}

Variable::Variable(const std::string& typed) : word(typed), path(typed.substr(0, typed.find('='))) {
  if (path.empty() || path.size() + 1 >= typed.size()) {
    refuse("it needs a path and its values", "Write it as in rules.start_cash=0..1000.");
  }
  values = typed.substr(path.size() + 1);
}

bool Variable::is_in_edition() const { return path.find('.') != std::string::npos && !path.starts_with("players."); }

void Variable::refuse(std::string_view problem, std::string_view mend) const {
  lifesim::refuse("--vary " + in_quotes(word), problem, mend);
}

std::pair<double, double> Variable::bounds() const {
  const std::size_t dots = values.find("..");
  const std::optional<double> from = read_real(values.substr(0, dots));
  const std::optional<double> to = dots == std::string::npos ? std::nullopt : read_real(values.substr(dots + 2));
  if (!from || !to || !std::isfinite(*to - *from))
    refuse("that is not a range of numbers", "Write FROM..TO, as in 0..1000.");
  if (*from >= *to) refuse("the range does not rise", "Put the smaller number first.");
  return {*from, *to};
}

std::vector<std::string> Variable::points() const {
  const std::size_t colon = values.find(':');
  if (values.find("..") == std::string::npos) {
    if (colon != std::string::npos && read_real(values.substr(0, colon))) {
      refuse("that is not a range", "Write FROM..TO:STEP, as in 0..1000:100.");
    }
    std::vector<std::string> listed = split_list(values);
    for (auto item = listed.begin(); item != listed.end(); ++item) {
      if (item->empty()) refuse("the list has an empty item", "Put one value between each two commas.");
      if (item->starts_with('$') ||
          (item->size() == 3 && item->starts_with('0') && std::isdigit(static_cast<unsigned char>((*item)[1])) != 0)) {
        refuse("its commas could be thousands marks", "Write each number with digits only.");
      }
      if (std::find(listed.begin(), item, *item) != item) {
        refuse(in_quotes(*item) + " is listed twice", "List it once.");
      }
    }
    return listed;
  }

  const auto [from, to] = Variable(path + "=" + values.substr(0, colon)).bounds();
  double step = round_step((to - from) / 10);
  if (is_in_edition() && !scales()) step = std::max(step, 1.0);
  if (colon != std::string::npos) step = read_real(values.substr(colon + 1)).value_or(0);
  if (!(step > 0)) refuse("the step is not a number above 0", "Write FROM..TO:STEP, as in 0..1000:100.");
  const double steps = std::floor((to - from) / step + 1e-9);
  if (steps >= kMostSteps) refuse("the range is past the limit of 10,000 points", "Take a longer step.");
  std::vector<std::string> points;
  for (int taken = 0; taken <= steps; ++taken) {
    const double value = from + taken * step;
    points.push_back(plain_number(std::abs(value) < step * 1e-9 ? 0 : value));
  }
  if (colon == std::string::npos && points.back() != plain_number(to)) points.push_back(plain_number(to));
  return points;
}

void Variable::apply(const std::string& value, MatchSetup& table) const {
  if (is_in_edition()) {
    table.edition = varied_edition(*table.edition, {path + "=" + value});
    return;
  }
  const std::size_t player_at = path.find('.') + 1;
  const std::size_t setting_at = path.find('.', player_at) + 1;
  if (player_at == 0 || setting_at == 0) {
    refuse("that is not a path", "Give a --set path such as rules.start_cash, or a setting such as players.0.raffle.");
  }
  const std::string who = path.substr(player_at, setting_at - player_at - 1);
  const std::string where = "--vary " + in_quotes(word);
  const std::size_t first = who == "*" ? 0 : parse_count(who, where, 0, table.lineup.size() - 1);
  for (std::size_t player = first; player < (who == "*" ? table.lineup.size() : first + 1); ++player) {
    override_strategy(table.lineup[player], *table.edition->spec, path.substr(setting_at), value, where);
  }
}

}  // namespace lifesim
