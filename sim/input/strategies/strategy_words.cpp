#include "sim/input/strategies/strategy_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/core/errors.h"
#include "sim/input/json/given_files.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

std::string without_spaces_around(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first == std::string_view::npos ? "" : std::string(text.substr(first, text.find_last_not_of(' ') - first + 1));
}

// Expressions use colons too (a ? b : c), so a colon starts an override only when `name=` follows it.
bool starts_override(std::string_view rest) {
  const std::size_t end = rest.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_- ");
  return end != std::string_view::npos && end > 0 && rest[end] == '=' && !rest.substr(end).starts_with("==");
}

// Only the last would be played, under a name that shows both.
void refuse_conflicting_overrides(const std::vector<std::string>& overrides, const std::string& word) {
  std::map<std::string, std::string> values;
  for (const std::string& part : overrides) {
    const std::size_t equals = part.find('=');
    const std::string key = without_spaces_around(part.substr(0, equals));
    const std::string value = without_spaces_around(part.substr(equals + 1));
    const std::string& earlier = values.try_emplace(key, value).first->second;
    if (earlier == value) continue;
    refuse(in_quotes(word),
           fmt::format("{} is given twice, as {} and as {}", in_quotes(key), in_quotes(earlier), in_quotes(value)),
           "Keep one of them.");
  }
}

}  // namespace

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> parts;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    if (at == text.size() || (text[at] == ',' && depth == 0)) {
      parts.push_back(without_spaces_around(text.substr(start, at - start)));
      start = at + 1;
    } else {
      depth += (text[at] == '(') - (text[at] == ')');
    }
  }
  return parts;
}

std::vector<std::string> split_overrides(const std::string& word) {
  std::vector<std::string> parts(1);
  for (std::size_t at = 0; at < word.size(); ++at) {
    if (word[at] == ':' && starts_override(std::string_view(word).substr(at + 1))) {
      parts.emplace_back();
    } else {
      parts.back() += word[at];
    }
  }
  return parts;
}

void override_strategy(StrategySource& source, const GameSpec& spec, const std::string& key, const std::string& value,
                       const std::string& origin) {
  source = fitted_to(spec, std::move(source));
  if (const int decision = index_by_name(spec.decisions, key); decision >= 0) {
    source.rules[decision] = {.text = value, .origin = origin, .is_typed = true};
  } else if (const int parameter = index_by_name(source.parameters, key); parameter >= 0) {
    source.parameters[parameter].set(parse_real(value, origin));
  } else if (key == "rollouts" && source.rollouts > 0) {
    source.rollouts = static_cast<int>(parse_count(value, origin, 1, kMaxRollouts));
  } else {
    std::vector<std::string> keys = names_of(spec.decisions);
    for (const Parameter& known : source.parameters) keys.push_back(known.name);
    if (source.rollouts > 0) keys.insert(keys.end(), {"base", "rollouts"});
    refuse(origin, "there is no decision or parameter " + in_quotes(key), suggest(key, keys));
  }
}

StrategySource load_strategy(const std::string& word, const GameSpec& spec, const InputFolder& base) {
  std::vector<std::string> parts = split_overrides(word);
  std::string name = parts.front();
  parts.erase(parts.begin());
  if (name.find(':') != std::string::npos && !is_input_file(base.path / name)) {
    refuse(in_quotes(word), "an override has no value", "Write NAME:decision=value, as in college:raffle=no.");
  }
  refuse_conflicting_overrides(parts, word);
  const bool searches = name == "search";
  if (searches) {
    const auto is_base = [](const std::string& part) { return part.starts_with("base="); };
    const auto given = std::find_if(parts.rbegin(), parts.rend(), is_base);
    name = given == parts.rend() ? std::string(spec.strong_strategy) : given->substr(given->find('=') + 1);
    std::erase_if(parts, is_base);
  }
  StrategySource source = load_named_strategy(name, spec, base);
  if (!GivenFiles::is_literal(word)) source.name = word;
  if (searches) {
    source.rollouts = kDefaultRollouts;
    source.description =
        "Plays each option out many times, and leaves its base strategy's choice only for a clearly better one";
  }
  for (const std::string& part : parts) {
    const std::size_t equals = part.find('=');
    override_strategy(source, spec, without_spaces_around(part.substr(0, equals)), part.substr(equals + 1),
                      in_quotes(word));
  }
  return source;
}

}  // namespace lifesim
