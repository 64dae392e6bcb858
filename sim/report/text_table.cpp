#include "sim/report/text_table.h"

#include <algorithm>
#include <cmath>

#include "sim/report/common.h"
#include "sim/report/numbers.h"
#include "sim/report/wording.h"
#include "sim/text/unicode.h"

namespace lifesim::report {
namespace {

constexpr int column_gap = 2;
constexpr int longest_text_bar = 16;

struct TextColumn {
  std::string heading;
  std::vector<std::string> cells;
  std::vector<std::string> bars;  // empty unless this is the bar column
  bool right_aligned = false;
  int width = 0;
  int least_width = 0;
};
using TextPanel = std::vector<TextColumn>;

// Wrapping a short phrase, or breaking an ordinary word, hurts more than it saves.
int narrowest_wrap(std::string_view text, int short_phrase) {
  constexpr int longest_unbroken_word = 32;
  int width = std::min(display_width(text), short_phrase);
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find(' ', start), text.size());
    width = std::max(width, display_width(text.substr(start, end - start)));
  }
  return std::min(width, longest_unbroken_word);
}

std::vector<std::string> share_bars(const Table& table, std::size_t column) {
  std::vector<double> shares;
  double largest = 0;
  for (const auto& row : table.rows) {
    const auto* figure = std::get_if<Figure>(&cell_at(row, column));
    shares.push_back(figure ? if_finite(figure->estimate.value).value_or(0) : 0);
    largest = std::max(largest, shares.back());
  }
  constexpr const char* eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  std::vector<std::string> bars;
  for (const double share : shares) {
    const long length = share > 0 ? std::lround(share / largest * longest_text_bar * 8) : 0;
    std::string& bar = bars.emplace_back();
    for (long block = 0; block < length / 8; ++block) bar += "█";
    bar += eighths[length % 8];
  }
  return bars;
}

TextColumn text_column(const Table& table, std::size_t index) {
  TextColumn column{.heading = printable(heading_at(table, index)), .right_aligned = holds_figures(table, index)};
  column.width = display_width(column.heading);
  column.least_width = narrowest_wrap(column.heading, 8);
  for (const auto& row : table.rows) {
    const Cell& cell = cell_at(row, index);
    const auto* figure = std::get_if<Figure>(&cell);
    const auto& text =
        column.cells.emplace_back(figure ? figure_text(*figure) : printable(std::get<std::string>(cell)));
    column.width = std::max(column.width, display_width(text));
    column.least_width = std::max(column.least_width, figure ? display_width(text) : narrowest_wrap(text, 20));
  }
  if (table.bar_column == static_cast<int>(index)) column.bars = share_bars(table, index);
  return column;
}

int panel_width(const TextPanel& panel, int TextColumn::* width) {
  int total = -column_gap;
  for (const TextColumn& column : panel) total += column.*width + column_gap;
  return total;
}

void narrow_to_fit(TextPanel& panel) {
  for (int excess = panel_width(panel, &TextColumn::width) - terminal_width; excess > 0; --excess) {
    const auto slackest = std::max_element(panel.begin(), panel.end(), [](const auto& a, const auto& b) {
      return a.width - a.least_width < b.width - b.least_width;
    });
    if (slackest->width == slackest->least_width) return;
    --slackest->width;
  }
}

void add_bars_if_room(TextPanel& panel) {
  const auto shares = std::find_if(panel.begin(), panel.end(), [](const auto& column) { return !column.bars.empty(); });
  const bool room = panel_width(panel, &TextColumn::width) + column_gap + longest_text_bar <= terminal_width;
  if (shares != panel.end() && room) panel.insert(shares + 1, {.cells = shares->bars, .width = longest_text_bar});
}

// One row, over as many lines as its tallest cell. Headings sit on the rule, and other cells hang from the top.
template <class TextOf>
std::string panel_row(const TextPanel& panel, bool is_heading, TextOf text_of) {
  std::vector<std::vector<std::string>> cells;
  std::size_t height = 0;
  for (const TextColumn& column : panel) {
    height = std::max(height, cells.emplace_back(wrap_words(text_of(column), column.width)).size());
  }
  for (auto& lines : cells) lines.insert(is_heading ? lines.begin() : lines.end(), height - lines.size(), "");

  std::string out;
  for (std::size_t line = 0; line < height; ++line) {
    for (std::size_t i = 0; i < panel.size(); ++i) {
      const std::string& text = cells[i][line];
      const std::string padding(std::max(0, panel[i].width - display_width(text)), ' ');
      out += panel[i].right_aligned ? padding + text : text + padding;
      out.append(column_gap, ' ');
    }
    out.erase(out.find_last_not_of(' ') + 1);
    out += '\n';
  }
  return out;
}

std::string panel_text(TextPanel panel) {
  narrow_to_fit(panel);
  add_bars_if_room(panel);
  std::string out;
  if (std::any_of(panel.begin(), panel.end(), [](const auto& column) { return !column.heading.empty(); })) {
    out = panel_row(panel, true, [](const TextColumn& column) { return column.heading; });
    for (int i = panel_width(panel, &TextColumn::width); i > 0; --i) out += "─";
    out += '\n';
  }
  for (std::size_t row = 0; row < panel.front().cells.size(); ++row) {
    out += panel_row(panel, false, [&](const TextColumn& column) { return column.cells[row]; });
  }
  return out;
}

}  // namespace

std::string text_table(const Table& table) {
  const std::size_t keys = std::max(table.key_columns, 0);
  const std::size_t count = column_count(table);
  std::string out;
  TextPanel panel;
  for (std::size_t index = 0; index < count; ++index) {
    TextColumn column = text_column(table, index);
    const int needed = panel_width(panel, &TextColumn::least_width) + column_gap + column.least_width;
    if (panel.size() > keys && needed > terminal_width) {
      out += panel_text(panel) + "\n";
      panel.resize(keys);
    }
    panel.push_back(std::move(column));
  }
  return panel.empty() ? out : out + panel_text(std::move(panel));
}

}  // namespace lifesim::report
