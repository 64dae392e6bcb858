#include "sim/input/editions/changes.h"

#include <fmt/format.h>

#include <utility>

#include "sim/games/specs.h"
#include "sim/input/editions/set_path.h"
#include "sim/input/json/json_file.h"
#include "sim/input/json/json_parser.h"
#include "sim/input/sheets/cell.h"
#include "sim/text/decimal.h"
#include "sim/text/number_words.h"
#include "sim/text/utf8.h"

namespace lifesim {
namespace {

constexpr std::size_t kLongestFactor = 100;
constexpr std::size_t kMostValuesChanged = 100'000;  // each one is kept in the provenance

std::optional<Decimal> factor_from(const Json& json) {
  std::string text = json.is_string() ? json.get<std::string>() : json.is_number() ? json.dump() : "";
  if (json.is_number_float()) text = fmt::format("{}", json.get<double>());  // 1.1, not 1.1000000000000001
  return text.size() > kLongestFactor ? std::nullopt : parse_decimal(trim_spaces(text));
}

// About the memory that a copy takes.
std::size_t weight_of(const Value& value) {
  const auto* texts = std::get_if<std::vector<std::string>>(&value);
  const auto* numbers = std::get_if<std::vector<std::int64_t>>(&value);
  const std::size_t items = texts != nullptr ? texts->size() : numbers != nullptr ? numbers->size() : 0;
  return cell_of(value).size() + items * sizeof(std::string);
}

class DraftChanger {
 public:
  explicit DraftChanger(Draft& draft) : draft_(draft), finder_(std::in_place, draft.edition) {}

  // A `typed` value is the text of a --set word. `named` is what messages call the change.
  void apply(std::string named, std::string_view path, const Json& value, bool typed) {
    changes_.push_back({std::move(named)});
    if (typed && path == "intended") return set_intended(value.get_ref<const std::string&>());
    const bool scaling = path.ends_with('*') && !path.ends_with(".*");
    if (scaling) path.remove_suffix(1);
    const PathMatch match = finder_->find(typed ? trim_spaces(path) : path);
    if (match.places.empty()) return fail(match.problem, match.fix);
    if (match.field.name == "id" && match.places.front().row >= 0)
      return fail("an id cannot be changed", "Export the edition and edit the file.");
    draft_.values_changed += match.places.size();
    if (draft_.values_changed > kMostValuesChanged) {
      return fail("the changes are past the limit of 100,000 values", "Export the edition, and start from that file.");
    }
    if (scaling) return scale(match, value);
    if (!typed) return assign(match, read_value(value, match.field));
    const std::string_view text = trim_spaces(value.get_ref<const std::string&>());
    if (text.empty() && match.field.required) {
      return fail(fmt::format("'{}' needs a value", match.field.name),
                  fmt::format("Use {}.", expected_form(match.field)));
    }
    assign(match, read_cell(text, match.field, DecimalMark::point));
  }

  void finish() {
    for (const Change& change : changes_) {
      if (change.places_kept > 0 || change.overwritten_by.empty()) continue;
      draft_.warnings.add(change.origin, "it has no effect, since it is overwritten by " + change.overwritten_by,
                          "Remove it, or put it last.");
    }
    list_changes(draft_.edition.provenance, std::move(log_));
  }

 private:
  struct Change {
    std::string origin;
    std::size_t places_kept = 0;  // those that it changed, and that no later change has replaced
    std::string overwritten_by;
  };

  const std::string& origin() const { return changes_.back().origin; }

  // Scaling builds on the earlier changes to a place. Any other change replaces them.
  void note_change(const Place& place, bool scaling) {
    std::vector<std::size_t>& earlier = changes_at_[place];
    if (!scaling) {
      for (const std::size_t index : std::exchange(earlier, {})) {
        if (--changes_[index].places_kept == 0) changes_[index].overwritten_by = origin();
      }
    }
    earlier.push_back(changes_.size() - 1);
    ++changes_.back().places_kept;
    draft_.changed[place] = origin();
  }

  void fail(std::string_view problem, std::string_view fix) { draft_.errors.add(origin(), problem, fix); }

  // It is no part of the game, so it is not listed among the changes.
  void set_intended(std::string_view text) {
    const Reading reading =
        read_cell(trim_spaces(text), FieldSpec::texts("intended", "").optional(), DecimalMark::point);
    if (!reading.problem.empty()) return fail(reading.problem, reading.fix);
    draft_.edition.intended =
        reading.value ? std::get<std::vector<std::string>>(*reading.value) : std::vector<std::string>();
  }

  void assign(const PathMatch& match, const Reading& reading) {
    if (!reading.problem.empty()) return fail(reading.problem, reading.fix);
    if (reading.value && weight_of(*reading.value) * match.places.size() > kMaxFileBytes) {
      return fail("it would take the edition past the limit of 4 MiB", "Use a shorter value.");
    }
    for (const Place& place : match.places) {
      const std::string old_kind = record_at(draft_.edition.data, place).text("kind");
      store(place, match.field, reading.value);
      if (place.key == "kind" && place.row >= 0) drop_keys_of_old_kind(place, old_kind);
    }
    if (match.field.type == FieldSpec::Type::script) finder_.emplace(draft_.edition);  // it may read new columns
  }

  void scale(const PathMatch& match, const Json& value) {
    const FieldSpec& field = match.field;
    const bool is_real = field.type == FieldSpec::Type::real;
    if (field.type != FieldSpec::Type::number && field.type != FieldSpec::Type::numbers && !is_real) {
      return fail(fmt::format("'{}' is not a number, so it cannot be scaled", field.name), "Set it without the *.");
    }
    const std::optional<Decimal> factor = factor_from(value);
    if (!factor) return fail(in_words(value) + " is not a factor", "Use a number such as 1.1.");
    for (const Place& place : match.places) {
      const Reading reading = scaled(value_at(draft_.edition.data, place, field), *factor, field);
      if (reading.value) {
        store(place, field, reading.value, true);
      } else {
        fail(path_of(draft_.edition.data, place) + ": " + reading.problem, reading.fix);
      }
    }
  }

  static Reading scaled(const std::optional<Value>& value, const Decimal& factor, const FieldSpec& field) {
    if (!value) return {std::nullopt, "there is no value to scale", "Set one without the *."};
    Json numbers = json_of(*value);
    if (field.type == FieldSpec::Type::real) {
      const double by = std::strtod(
          fmt::format("{}0{}e{}", factor.negative ? "-" : "", factor.digits, factor.exponent).c_str(), nullptr);
      const std::optional<double> product =
          read_real(fmt::format("{:.15g}", numbers.get<double>() * by));  // without binary noise
      return read_value(product.value_or(2.0 * kMaxAmount), field);
    }
    for (Json& number : numbers) {
      const std::optional<std::int64_t> product = rounded_product(number.get<std::int64_t>(), factor);
      if (!product)
        return {std::nullopt, "the product is past the limit of " + with_commas(field.max), "Scale it less."};
      number = *product;
    }
    return read_value(numbers, field);
  }

  // The keys of own rules stay, and so do the numbers that some effect still reads.
  void drop_keys_of_old_kind(Place place, const std::string& old_kind) {
    const EditionData& data = draft_.edition.data;
    const GameSpec& game = game_named(finder_->spec().name);
    const Record row = record_at(data, place);
    const auto keys_of = [&](const std::string& kind) {
      own::Names keys = own::columns_mentioned(data, data.section(own::kind_section(kind)));
      const int index = place.deck.empty() ? index_by_name(game.kinds, kind) : -1;
      for (const FieldSpec& field : index < 0 ? Fields{} : game.kinds[index].fields) keys.insert(field.name);
      return keys;
    };
    own::Names kept = keys_of(row.text("kind"));
    kept.merge(own::columns_mentioned(data, row));
    const own::Names of_old_kind = keys_of(old_kind);
    const bool may_be_read = own::has_own_rules(game, data);
    for (const auto& [key, value] : row.values) {
      place.key = key;
      if (depends_on_kind(key) && !kept.contains(key) && (of_old_kind.contains(key) || !may_be_read))
        store(place, {}, std::nullopt);
    }
  }

  void store(const Place& place, const FieldSpec& field, const std::optional<Value>& value, bool scaling = false) {
    EditionData& data = draft_.edition.data;
    const std::optional<Value> before = value_at(data, place, field);
    log_.push_back(
        change_entry(path_of(data, place), before ? json_of(*before) : Json(), value ? json_of(*value) : Json()));

    Record& record = record_at(data, place);
    record.values.erase(place.key);
    if (value) record.values.emplace(place.key, *value);
    note_change(place, scaling);
  }

  Draft& draft_;
  std::optional<PathFinder> finder_;
  std::vector<Change> changes_;
  std::map<Place, std::vector<std::size_t>, PlaceOrder> changes_at_;  // those that the present value depends on
  std::vector<Json> log_;
};

}  // namespace

Json change_entry(std::string path, Json from, Json to) {
  return object_of({{"path", std::move(path)}, {"from", std::move(from)}, {"to", std::move(to)}});
}

void list_changes(Json& provenance, std::vector<Json> entries) {
  if (entries.empty()) return;
  if (!provenance.is_object()) provenance = Json::object();
  if (!provenance.contains("changes")) merge_members(provenance, Json{{"changes", Json::array()}});
  for (Json& entry : entries) provenance["changes"].push_back(std::move(entry));
}

void apply_set_words(Draft& draft, const std::vector<std::string>& words) {
  DraftChanger changer(draft);
  for (const std::string_view word : words) {
    const std::string origin = "--set " + excerpt(word, 120);
    if (const std::size_t equals = word.find('='); equals != std::string_view::npos) {
      changer.apply(origin, trim_spaces(word.substr(0, equals)), word.substr(equals + 1), true);
    } else {
      draft.errors.add(origin, "there is no value", "Write PATH=VALUE, as in rules.max_players=2.");
    }
  }
  changer.finish();
}

void apply_variant_set(Draft& draft, const Json& set, const std::string& file) {
  if (!set.is_object()) {
    return draft.errors.add(file + ": set", in_words(set) + " is not an object", "Write {\"PATH\": value, ...}.");
  }
  DraftChanger changer(draft);
  for (const auto& [path, value] : set.get_ref<const Json::object_t&>()) {
    if (draft.errors.full()) break;
    changer.apply(fmt::format("{}: set {}", file, in_quotes(path)), path, value, false);
  }
  changer.finish();
}

}  // namespace lifesim
