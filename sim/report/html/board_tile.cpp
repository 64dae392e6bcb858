#include "sim/report/html/board_tile.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/report/html/markup.h"
#include "sim/text/printable.h"
#include "sim/text/unicode.h"

namespace lifesim::report::html {
namespace {

constexpr int tile_strip_height = 13;
constexpr std::string_view own_rule_mark = "*";

struct RoleLook {
  std::string_view css_class;
  std::string_view sign;  // so that a role does not rest on colour alone
  std::string_view meaning;
};

// By BoardMap::Role.
constexpr std::array<RoleLook, 6> role_looks{{{"", "", ""},
                                              {"marked pay-day", "PAY DAY", "landed on or passed"},
                                              {"marked passing", "PASS", "acts in passing too"},
                                              {"marked stop", "STOP", "every pawn stops"},
                                              {"marked gate", "START", ""},
                                              {"marked gate", "END", ""}}};

const RoleLook& look_of(BoardMap::Role role) { return role_looks.at(static_cast<std::size_t>(role)); }

// In ems, for the widest of the usual fonts, since a page has no script to measure with.
double likely_width(std::string_view text) {
  double width = 0.62 * display_width(text);
  for (const char letter : text) {
    if (std::string_view(" .,-fijlrt").find(letter) != std::string_view::npos) width -= 0.27;
    if (letter >= 'A' && letter <= 'Z') width += 0.1;
    if (std::string_view("mwMW@%").find(letter) != std::string_view::npos) width += 0.3;
  }
  return width;
}

std::vector<std::string> tile_lines(std::string_view text, int letters, std::size_t most_lines) {
  if (text.empty()) return {};
  std::vector<std::string> lines = wrap_words(printable(text), letters);
  if (lines.size() <= most_lines) return lines;
  lines.resize(most_lines);
  lines.back() += "…";
  return lines;
}

// A line that would be wider than the tile is set smaller.
std::string tile_text(std::string_view line, double y, double size, bool bold) {
  constexpr double room = tile_width - 6;
  const double fitted = std::min(size, room / (std::max(1.0, likely_width(line)) * (bold ? 1.14 : 1)));
  return fmt::format(R"(<text y="{:g}" font-size="{:.1f}"{}>{}</text>)", y, fitted, bold ? R"( class="bold")" : "",
                     escaped(line));
}

std::string tile_words(const BoardMap::Space& space) {
  constexpr double line_pitch = 11.5;
  const std::vector<std::string> amount = tile_lines(space.amount, 16, 1);
  const std::string words = space.kind + std::string(space.has_own_rule ? own_rule_mark : "");
  const int letters = words.find(' ') == std::string::npos ? 14 : 11;  // a lone word is better shrunk than broken
  const std::vector<std::string> kind = tile_lines(words, letters, 3 - amount.size());
  double y = 5 - line_pitch * static_cast<double>(kind.size() + amount.size() + 1) / 2;
  std::string out;
  for (const std::string& line : kind) out += tile_text(line, y += line_pitch, 10.5, false);
  for (const std::string& line : amount) out += tile_text(line, y += line_pitch, 11, true);
  return out;
}

std::string tile_description(const BoardMap::Space& space) {
  const std::string name = space.name.empty() || space.name == space.id ? "" : " " + space.name;
  return fmt::format("{}{} ({}{}{})", space.id, name, space.kind, space.amount.empty() ? "" : " ", space.amount);
}

std::string role_sign(std::string_view sign, int y) {
  if (sign.empty()) return "";
  return fmt::format(
      R"(<g class="sign"><rect x="-23" y="{}" width="46" height="10" rx="5"/><text y="{}">{}</text></g>)", y - 5, y,
      sign);
}

}  // namespace

std::string board_tile(const BoardMap::Space& space, int row, BoardPlan::Point middle, const Shade& shade) {
  const RoleLook& look = look_of(space.role);
  const std::string corner = fmt::format(R"(x="{}" y="{}" width="{}")", -tile_width / 2, -tile_height / 2, tile_width);
  std::string out = fmt::format(R"svg(<g class="tile {}" data-row="{}" transform="translate({} {})">)svg",
                                look.css_class, row, middle.x, middle.y);
  out += fmt::format(R"(<rect class="face" {} height="{}" rx="5" fill="{}"/>)", corner, tile_height, shade.fill);
  out += fmt::format(R"(<g class="strip"><rect {} height="{}" rx="4"/>)", corner, tile_strip_height);
  for (const std::string& id : tile_lines(space.id, 16, 1))
    out += tile_text(id, (tile_strip_height - tile_height) / 2.0, 9, space.role != BoardMap::Role::plain);
  out += fmt::format(R"(</g><g fill="{}">{}</g>)", shade.ink, tile_words(space));
  out += role_sign(look.sign, tile_height / 2 + 1) + "</g>";
  if (space.shade.estimate.value) return figure_mark(space.shade, tile_description(space), out);
  return fmt::format("<g><title>{}</title>{}</g>\n", escaped(tile_description(space)), out);
}

std::string tile_legend(const std::vector<BoardMap::Space>& spaces) {
  std::string items;
  for (const RoleLook& look : role_looks) {
    const auto has_look = [&](const BoardMap::Space& space) { return &look_of(space.role) == &look; };
    if (look.meaning.empty() || std::ranges::none_of(spaces, has_look)) continue;
    items += fmt::format(R"(<li><svg class="{}" viewBox="-23 -10 46 20" style="width:46px">{}</svg>{}</li>)",
                         look.css_class, role_sign(look.sign, 0), look.meaning);
  }
  if (std::ranges::any_of(spaces, &BoardMap::Space::has_own_rule))
    items += fmt::format("<li>{} has a rule of its own</li>", own_rule_mark);
  return items.empty() ? "" : "<ul class=\"legend\">" + items + "</ul>\n";
}

}  // namespace lifesim::report::html
