#include "sim/input/sheets/footers.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <sstream>

namespace lifesim {
namespace {

using SheetRows = std::span<const Record>;
using RowTest = bool (*)(const Record&);

bool is_remark(const Record& row) {
  const std::string& id = row.id();
  const bool ruled_line = id.size() > 2 && id.find_first_not_of("-=_~`. ") == std::string::npos;
  return ruled_line || id.find(':') != std::string::npos || id.find_first_of("*#([") == 0 || id.starts_with("--") ||
         id.starts_with("\u00a9");
}

bool is_sentence(const Record& row) { return std::ranges::count(row.id(), ' ') >= 3; }
bool is_phrase(const Record& row) { return std::ranges::count(row.id(), ' ') >= 2; }
bool has_spaced_id(const Record& row) { return row.id().find(' ') != std::string::npos; }
bool has_capital_id(const Record& row) { return (row.id()[0] >= 'A' && row.id()[0] <= 'Z') || (row.id()[0] & 0x80); }
bool has_digitless_id(const Record& row) { return row.id().find_first_of("0123456789") == std::string::npos; }
bool is_nameless(const Record& row) { return !row.has("name"); }
bool is_only_an_id(const Record& row) { return row.values.size() == 1; }

bool has_substance(const Record& row) {
  return row.has("kind") || row.has("effect") || std::ranges::any_of(row.values, [](const auto& entry) {
           return entry.first != "count" && std::holds_alternative<std::int64_t>(entry.second);
         });
}

// How many of the tests this row passes and none of the others does.
std::ptrdiff_t habits_broken(std::initializer_list<RowTest> tests, const Record& row, SheetRows others) {
  return std::ranges::count_if(tests, [&](RowTest test) { return test(row) && std::ranges::none_of(others, test); });
}

enum Statistic : char { kNoStatistic, kSum, kMean, kCount, kExtreme, kStatistics };

struct SummaryLabel {
  Statistic statistic = kNoStatistic;
  bool alone = true;  // as in "Grand total", and not in "total eclipse"
};

SummaryLabel label_in(std::string text, const Record& row) {
  // By statistic, after the words that may go with any. Only ASCII letters are matched in either case.
  constexpr std::array<std::string_view, kStatistics> kWords{
      " grand sub running all of the in cards deck values rows ",
      " total totals subtotal subtotals grandtotal tot sum sums overall altogether together summe "
      "gesamt insgesamt gesamtsumme zwischensumme ergebnis gesamtergebnis somme suma soma somma summa totale totales "
      "totaux totaal som razem celkem toplam yhteensä összesen итого Итого всего Всего сумма Сумма 合計 合计 小計 小计 "
      "总计 總計 합계 Σ ∑ ",
      " average averages expected avg mean median mittel mittelwert durchschnitt schnitt moyenne media média medio "
      "promedio "
      "gemiddelde medel średnia Średnia среднее Среднее 平均 平均值 평균 Ø ø ⌀ ",
      " count counts number anzahl nombre cuenta recuento conteggio aantal antal количество Количество ",
      " min max minimum maximum lowest highest "};
  for (char& letter : text) {
    if ((letter & 0x80) == 0) letter = std::isalnum(letter) != 0 ? static_cast<char>(std::tolower(letter)) : ' ';
  }
  SummaryLabel label;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const auto has_word = [&](std::string_view list) { return list.find(' ' + word + ' ') != std::string_view::npos; };
    const auto statistic = static_cast<Statistic>(std::ranges::find_if(kWords, has_word) - kWords.begin());
    if (word == "subtotal") return {kSum};
    if (statistic == kStatistics) label.alone = label.alone && row.has(word);
    if (statistic != kStatistics && label.statistic == kNoStatistic) label.statistic = statistic;
  }
  return label.statistic == kNoStatistic || (!label.alone && label.statistic >= kCount) ? SummaryLabel{{}, false}
                                                                                        : label;
}

SummaryLabel label_of(const Record& row) {
  const SummaryLabel named = label_in(row.text("name"), row);
  return named.alone ? named : label_in(row.id(), row);
}

// How the numbers of a row compare with the columns of some others.
struct ColumnMatches {
  std::size_t rows = 0;
  int numbers = 0;
  int explained = 0;                  // as a sum, a mean or a count
  std::array<int, kStatistics> of{};  // the numbers that are each statistic
  bool near_sum = false;              // one is above all of its column, and over half of its sum
  bool below_all = false;
  bool has_own_count = false;  // one that sums nothing up

  bool all_explained() const { return numbers > 0 && explained == numbers; }
};

ColumnMatches match_columns(const Record& row, SheetRows others) {
  ColumnMatches matches{others.size()};
  for (const auto& [key, value] : row.values) {
    const auto* number = std::get_if<std::int64_t>(&value);
    if (number == nullptr || *number == 0) continue;
    std::int64_t sum = 0;
    std::int64_t over_copies = 0;
    std::int64_t copies = 0;
    std::int64_t least = others.empty() ? 0 : others[0].number(key);
    std::int64_t most = least;
    for (const Record& card : others) {
      sum += card.number(key);
      over_copies += (key == "count" ? 1 : card.number(key)) * card.number("count", 1);
      copies += card.number("count", 1);
      least = std::min(least, card.number(key));
      most = std::max(most, card.number(key));
    }
    const auto is_share = [&](std::int64_t whole, std::int64_t parts) {
      return std::abs(*number * parts - whole) < parts;
    };
    const bool is_sum = *number == sum || *number == over_copies;
    const bool is_mean = others.size() > 1 && (is_share(sum, std::ssize(others)) || is_share(over_copies, copies));
    const bool is_count = *number == std::ssize(others) || *number == copies;
    ++matches.numbers;
    matches.explained += is_sum || is_mean || is_count;
    matches.of[kSum] += is_sum;
    matches.of[kMean] += is_mean;
    matches.of[kCount] += is_count;
    matches.of[kExtreme] += others.size() > 1 && (*number == least || *number == most);
    matches.near_sum |= (*number > most && 2 * *number > sum) || (*number < std::min<std::int64_t>(least, 0));
    matches.below_all |= *number < least;
    matches.has_own_count |= key == "count" && !is_sum && !is_mean && !is_count && *number <= most;
  }
  return matches;
}

// As with t3 and t4, or c and d.
bool is_in_series(std::string id, std::string before) {
  for (std::string* text : {&id, &before})
    std::erase_if(*text, [](char letter) { return letter >= '0' && letter <= '9'; });
  return id == before || (id.size() == 1 && before.size() == 1);
}

class RowJudge {
 public:
  RowJudge(const Record& row, const RowContext& context)
      : row_(row),
        context_(context),
        peers_(context.above.size() < 2 && context.below.size() > context.above.size() ? context.below : context.above),
        label_(label_of(row)),
        columns_(match_columns(row, context.above.empty() ? context.below : context.above)),
        stands_out_(habits_broken({is_remark, has_capital_id, has_digitless_id, is_nameless}, row, peers_) > 0),
        is_last_(std::ranges::all_of(context.below,
                                     [](const Record& next) {
                                       return next.id().empty() || label_of(next).alone ||
                                              (is_only_an_id(next) && (is_remark(next) || is_sentence(next)));
                                     })),
        ends_group_(is_last_ || context.before_gap) {
    const ColumnMatches in_group = match_columns(row, context.above.subspan(context.group));
    if (in_group.explained > columns_.explained) columns_ = in_group;
  }

  std::optional<Footer> footer() const {
    constexpr std::array<std::string_view, kStatistics> kWhat{"a row of totals", "a row of totals", "a row of averages",
                                                              "a count of the rows", "a summary of the rows"};
    const std::string_view what = kWhat[label_.statistic];
    if (row_.id().empty() && context_.all_formulas && (context_.sums_up || columns_.explained == columns_.numbers))
      return Footer{what, true};
    if (peers_.empty() || is_marked_as_card()) return std::nullopt;
    const bool is_total = label_.alone && label_.statistic == kSum;
    const bool is_set_off = label_.statistic != kNoStatistic && (context_.after_gap || (label_.alone && stands_out_));
    if (context_.sums_up) return Footer{what, is_total || is_set_off};
    if (is_total) return Footer{what, columns_.of[kSum] > 0 && (columns_.rows > 1 || is_set_off)};
    if (columns_.has_own_count) return std::nullopt;
    if (fits_label()) return Footer{what, is_set_off && context_.after_gap && columns_.of[label_.statistic] > 0};
    if (is_unlabelled_total()) return Footer{kWhat[kSum]};
    const bool is_apart = is_last_ && columns_.rows > 2 && (context_.after_gap || stands_out_);
    const bool is_mean = columns_.of[kMean] == columns_.numbers && columns_.of[kExtreme] < columns_.numbers;
    if (is_apart && is_mean) return Footer{kWhat[kMean]};
    return note();
  }

 private:
  // The average of a column of ones is 1 too.
  bool is_marked_as_card() const {
    const auto has_count = [](const Record& card) { return card.has("count"); };
    return row_.number("count") == 1 &&
           !(label_.alone && columns_.all_explained() && std::ranges::all_of(peers_, has_count));
  }

  // A figure that has gone stale agrees with nothing, so the last row is judged by its label.
  bool fits_label() const {
    const Statistic statistic = label_.statistic;
    if (statistic == kNoStatistic) return false;
    if (columns_.of[statistic] > 0 && (ends_group_ || stands_out_ || (label_.alone && statistic == kMean))) return true;
    if (ends_group_ && context_.after_gap) return true;
    return is_last_ && (stands_out_ || (statistic == kSum && columns_.near_sum) ||
                        (statistic == kMean && label_.alone) || (statistic == kCount && columns_.below_all));
  }

  // The cards 10, 20 and 30 add up by chance, so a sum alone proves nothing.
  bool is_unlabelled_total() const {
    if (context_.above.size() == 1 || !columns_.near_sum) return false;
    if (columns_.rows < 2 || columns_.of[kSum] == 0 || !columns_.all_explained()) return false;
    if (context_.above.empty()) return columns_.rows > 2 && stands_out_;
    if (ends_group_ && (context_.after_gap || stands_out_)) return true;
    const bool is_like_the_rest = row_.has("name") || is_in_series(row_.id(), context_.above.back().id());
    const bool counts_too = row_.has("count") && columns_.of[kSum] > 1;
    return columns_.rows > 2 && (stands_out_ || (is_last_ && (counts_too || !is_like_the_rest)));
  }

  std::optional<Footer> note() const {
    const bool remark = habits_broken({is_remark}, row_, peers_) > 0;
    if (!is_only_an_id(row_)) {
      const bool is_apart = (context_.after_gap && stands_out_) || (remark && row_.id().ends_with(':')) ||
                            habits_broken({has_capital_id, has_spaced_id, is_phrase}, row_, peers_) == 3;
      return is_last_ && is_apart && context_.above.size() > 1 ? std::optional(Footer{"a total or a note"})
                                                               : std::nullopt;
    }
    if (row_.id().empty()) return std::nullopt;
    const bool lacks_substance = std::ranges::all_of(peers_, has_substance);
    const bool sentence = is_last_ && habits_broken({is_sentence}, row_, peers_) > 0;
    if (remark || sentence) return Footer{"a note", (context_.after_gap && ends_group_) || (remark && lacks_substance)};
    const bool odd = habits_broken({has_capital_id, has_spaced_id, has_digitless_id}, row_, peers_) > 0;
    const bool doubtful = lacks_substance ? odd || context_.after_gap : odd && context_.after_gap && is_last_;
    if (doubtful) return Footer{"a note"};
    return is_one_of_headings() ? std::optional(Footer{"a heading"}) : std::nullopt;
  }

  // Several bare ids vouch for one another, unless each is followed by a card and only they have capitals.
  bool is_one_of_headings() const {
    const auto fits = [](const Record& row) { return has_capital_id(row) == is_only_an_id(row); };
    const auto are_bare = [](const Record& a, const Record& b) { return is_only_an_id(a) && is_only_an_id(b); };
    const SheetRows below = context_.below;
    return fits(row_) && std::ranges::all_of(context_.above, fits) && std::ranges::all_of(below, fits) &&
           !below.empty() && has_substance(below.front()) && has_substance(below.back()) &&
           std::ranges::adjacent_find(below, are_bare) == below.end();
  }

  const Record& row_;
  const RowContext& context_;
  SheetRows peers_;  // whose habits it is held against
  SummaryLabel label_;
  ColumnMatches columns_;
  bool stands_out_;
  bool is_last_;  // but for other footers
  bool ends_group_;
};

}  // namespace

std::optional<Footer> footer_in(const Record& row, const RowContext& context) {
  return row.has("kind") || row.has("effect") ? std::nullopt : RowJudge(row, context).footer();
}

bool could_be_card(const Record& row, SheetRows cards, bool apart) {
  if (row.has("kind")) return true;
  const std::ptrdiff_t oddities = habits_broken({has_capital_id, has_spaced_id, is_sentence}, row, cards);
  const bool is_title = habits_broken({is_remark}, row, cards) > 0 || (!cards.empty() && oddities + apart > 1);
  return !row.id().empty() && !is_title && !label_of(row).alone;
}

}  // namespace lifesim
