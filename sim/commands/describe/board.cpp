// The board as a report draws it.
#include <algorithm>

#include "engine/core/board_links.h"
#include "engine/track/own_keys.h"
#include "sim/commands/describe/sections.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/text/utf8.h"

namespace lifesim::describe {
namespace {

// Whether a statement of these effects collects or pays that column.
bool pays_column(const Record& effects, const std::string& column) {
  for (const char* key : {"effect", "pass_effect", "leave_effect"}) {
    const std::string_view text = effects.text(key);
    for (auto at = text.find("." + column); at != std::string_view::npos; at = text.find("." + column, at + 1)) {
      const std::string_view statement = trim_spaces(text.substr(text.find_last_of(";{}\n", at) + 1));
      if (statement.starts_with("collect ") || statement.starts_with("pay ")) return true;
    }
  }
  return false;
}

class SpaceReader {
 public:
  SpaceReader(const Edition& edition, const Record& space)
      : edition_(edition),
        space_(space),
        kind_(edition.spec->kinds[index_by_name(edition.spec->kinds, space.text("kind"))]),
        own_kind_(edition.data.section(own::kind_section(kind_.name))) {}

  std::string kind() const {
    if (!space_.text("name").empty()) return space_.text("name");
    std::string words = kind_.name;
    std::ranges::replace(words, '_', ' ');
    return words;
  }

  bool has_own_rule() const { return space_.has("effect") || space_.has("pass_effect") || space_.has("leave_effect"); }

  BoardMap::Role role(bool leads_on) const {
    using enum BoardMap::Role;
    if (!leads_on) return end;
    if (own::is_own_stop(edition_.data, space_)) return stop;
    if (kind_.landmark) return edition_.spec->loop || kind_.name.starts_with("start") ? start : stop;
    if (kind_.name.starts_with("pay_day") || kind_.name.starts_with("payday")) return pay_day;
    const auto acts_in_passing = [](const Record& row) { return row.text("when") == "pass" || row.has("pass_effect"); };
    return acts_in_passing(space_) || acts_in_passing(own_kind_) ? passing : plain;
  }

  // Its `amount`, or else where it sends a pawn, or else the first column that the edition added.
  std::string amount() const {
    if (space_.number("amount") != 0) return column_text("amount");
    if (space_.has("target")) return "→ " + space_.text("target");
    for (const auto& entry : space_.values) {
      if (space_.number(entry.first) != 0) return column_text(entry.first);
    }
    return "";
  }

 private:
  // An own column may count steps or anything else, though an amount as large as this is surely money.
  std::string column_text(const std::string& column) const {
    constexpr std::int64_t kSurelyMoney = 100;
    const std::int64_t number = space_.number(column);
    const int field = index_by_name(kind_.fields, column);
    if ((field >= 0 && kind_.fields[field].money) || pays_column(space_, column) || pays_column(own_kind_, column) ||
        (column == "amount" && std::abs(number) >= kSurelyMoney))
      return money_text(static_cast<double>(number), edition_.currency);
    return (column == "amount" ? "" : column + " ") + with_commas(number);
  }

  const Edition& edition_;
  const Record& space_;
  const KindSpec& kind_;
  const Record& own_kind_;
};

}  // namespace

BoardMap board_map(const Edition& edition) {
  const Links links = link_rows(edition.data.board, edition.spec->loop);
  BoardMap map{"The board"};
  for (const Record& space : edition.data.board) {
    const std::vector<int>& next = links[map.spaces.size()];
    const SpaceReader reader(edition, space);
    map.spaces.push_back({space.id(), space.text("name"), reader.kind(), reader.amount(), next,
                          reader.role(!next.empty()), reader.has_own_rule()});
  }
  return map;
}

Section landings_section(const JsonReader& detail, const JsonReader& setup) {
  const EditionPtr edition = read_stored_edition(setup["edition"]);
  BoardMap map = board_map(*edition);
  map.title += ", shaded by landings";
  map.measure = edition->spec->loop ? "Landings in a game" : "Landings in a game; stops may lie off the scale";
  Table table{"Landings by space", {"Space", "Name", "Landings in a game"}, {}, 2};
  for (BoardMap::Space& space : map.spaces) {
    space.shade = figure(detail["landings"].at(table.rows.size())["per_game"], Unit::number);
    table.rows.push_back({space.id, space.kind, space.shade});
  }
  return {"Landings", {std::move(map), lengthy(std::move(table))}};
}

}  // namespace lifesim::describe
