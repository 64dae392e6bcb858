// A result described once, as sections of prose, tables and charts. Each output format renders this and nothing else.
// Every string is plain text that may come from a user: escaping it is the renderer's job.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/stats/estimate.h"

namespace lifesim::report {

using lifesim::Unit;

struct Figure {
  Estimate estimate;
  Unit unit = Unit::number;
  std::string path;      // where it stands in the result's JSON, as in results.seats.0.win_share; may be empty
  std::string currency;  // of an amount of money
};

using Cell = std::variant<std::string, Figure>;

enum class Tone { plain, headline, note, warning, code };

struct Paragraph {
  std::string text;
  Tone tone = Tone::plain;
};

struct List {
  std::vector<std::string> items;
  bool numbered = false;
  bool bare = false;  // in the terminal each item is one whole line, for a script to read
};

struct Table {
  std::string title;
  std::vector<std::string> columns;
  std::vector<std::vector<Cell>> rows;
  int key_columns = 1;            // the leading columns that say what a row is about
  std::optional<int> bar_column;  // a column of shares that the terminal also draws as bars
  bool lengthy = false;           // left out of the terminal and folded in HTML
  bool charted = false;           // folded in HTML, where a chart shows the same
};

struct Axis {
  std::string label;
  Unit unit = Unit::number;
};

struct ReferenceLine {
  double value = 0;
  std::string label;
};

// One horizontal bar with its interval for each row.
struct BarChart {
  struct Bar {
    std::string label;
    Figure figure;
  };
  std::string title;
  Axis axis;
  std::vector<Bar> bars;
  std::optional<ReferenceLine> reference;
};

// Lines through estimates, each with its interval as a band.
struct LineChart {
  struct Point {
    double x = 0;
    Figure y;
  };
  struct Line {
    std::string label;
    std::vector<Point> points;
  };
  std::string title;
  Axis x;
  Axis y;
  std::vector<Line> lines;
  std::optional<ReferenceLine> reference;  // a level of y
};

// Outlines over shared bins: bin i runs from edges[i] to edges[i + 1].
struct DistributionChart {
  struct Series {
    std::string label;
    std::vector<double> shares;
  };
  std::string title;
  Axis x;
  std::vector<double> edges;
  std::vector<Series> series;
};

struct HeatMap {
  std::string title;
  std::string row_axis;
  std::string column_axis;
  std::string measure;
  std::vector<std::string> rows;
  std::vector<std::string> columns;
  std::vector<std::vector<std::optional<Figure>>> cells;  // by row, then column
  std::optional<double> centre;                           // colours diverge from here; without it they run one way
};

// The board as a track. Either `next` forms routes that fork and join on the way to one end, or it is a single loop.
struct BoardMap {
  enum class Role { plain, pay_day, passing, stop, start, end };
  struct Space {
    std::string id;
    std::string name;
    std::string kind;
    std::string amount;  // may be empty
    std::vector<int> next;
    Role role = Role::plain;
    bool has_own_rule = false;
    Figure shade;
  };
  std::string title;
  std::string measure;  // empty when the spaces have no shades
  std::vector<Space> spaces;
  bool shows_gains = false;  // shades diverge from 0, and only those that are clear of it are drawn
};

// A verdict on each of a few subjects, to be taken in at a glance.
struct Scorecard {
  enum class Grade { good, watch, fix, unsure, neutral };
  struct Entry {
    std::string subject;
    Grade grade = Grade::neutral;
    std::string verdict;  // a few words
    std::string reason;
  };
  std::vector<Entry> entries;
};

// Numbered faults, each with what to do about it.
struct FaultList {
  struct Entry {
    std::string title;
    std::string text;
    std::string remedy;
    std::string command;       // applies the remedy; may be empty
    bool is_remedied = false;  // or else `remedy` says why not
  };
  std::vector<Entry> entries;
};

using Block = std::variant<Paragraph, List, Table, BarChart, LineChart, DistributionChart, HeatMap, BoardMap, Scorecard,
                           FaultList>;

struct Section {
  std::string title;  // may be empty
  std::vector<Block> blocks;
  // A section that has one is detail. A page folds it behind this line until it is printed, and the terminal shows
  // this line alone.
  std::string gist;
};

struct PlayedEdition {
  std::string name;
  std::string stand_ins;  // as in "board and cards", or empty when nothing in it is a stand-in
  std::string guessed;    // its own words for what is guessed; may be empty
};

struct Document {
  std::string kind;  // the command that made the result
  std::string title;
  std::string subtitle;
  std::string edition;
  std::vector<PlayedEdition> editions;
  bool partial = false;               // the run was stopped, or is one shard of several
  std::vector<std::string> cautions;  // other reasons to take the figures with care
  std::vector<std::string> warnings;  // about the input
  std::vector<Section> sections;
  std::vector<std::pair<std::string, std::string>> provenance;
  std::string command;  // reproduces the result
};

}  // namespace lifesim::report
