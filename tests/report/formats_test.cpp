#include <doctest/doctest.h>

#include "sim/report/csv_cell.h"
#include "sim/report/render.h"
#include "sim/text/unicode.h"
#include "tests/report/samples.h"

namespace lifesim::report::samples {

TEST_SUITE("report") {
  TEST_CASE("every format keeps escapes and bad UTF-8 harmless") {
    const Document document = everywhere("Губка\x1b[2J\xff", around(0.5, 0.01, Unit::share, "\x1b"));
    for (const auto render : {render_text, render_markdown, render_csv, render_html}) {
      const std::string out = render(document);
      CHECK(out.find_first_of("\x1b\xff") == std::string::npos);
      CHECK(occurrences(out, "Губка") > 0);
    }
  }

  TEST_CASE("every format copes with empty and ragged blocks") {
    const Document document =
        holding({Paragraph{}, List{}, Table{}, Table{"", {"a"}, {{}, {"x", Figure{}, "y"}}, 5, 9}, BarChart{},
                 LineChart{}, DistributionChart{.series = {{}}}, HeatMap{.rows = {"a"}, .columns = {"b"}}, BoardMap{}});
    for (const auto render : {render_text, render_markdown, render_csv, render_html}) CHECK(!render(document).empty());
  }

  TEST_CASE("notices appear only when they apply") {
    for (const auto render : {render_text, render_markdown, render_html}) {
      const std::string out = render({.editions = {{"mine", "board"}}, .partial = true});
      CHECK(occurrences(out, "Stand-in board: ") == 1);
      CHECK(occurrences(out, "Partial result") == 1);
      CHECK(occurrences(render({}), "Stand-in") + occurrences(render({}), "Partial") == 0);
    }
  }

  TEST_CASE("a stand-in notice says which part of which edition is guessed") {
    const std::string out =
        render_markdown({.editions = {{"a", "cards (in part)", "two prices"}, {"b", "board"}, {"c"}}});
    CHECK(occurrences(out, " in a: the edition guesses at two prices.") == 1);
    CHECK(occurrences(out, " in b: the edition guesses at the board.") == 1);
    CHECK(occurrences(out, " in c") + occurrences(out, "say nothing") == 0);
  }

  TEST_CASE("a terminal table aligns by display width and draws bars") {
    const Table table{
        "", {"Name", "Won"}, {{"海绵宝", alone(0.5, Unit::share)}, {"e\u0301", alone(0.063, Unit::share)}}, 1, 1};
    const std::string out = render_text(holding({table}));
    CHECK(out.starts_with("Name      Won\n"));
    CHECK(out.ends_with("海绵宝  50.0%  ████████████████\ne\u0301        6.3%  ██\n"));
  }

  TEST_CASE("the terminal keeps to 100 columns and loses no figure") {
    Table table{"", {"Strategy"}, {{std::string(150, 'x')}}};
    for (int i = 0; i < 12; ++i) {
      table.columns.emplace_back("against some other strategy");
      table.rows[0].emplace_back(around(0.5, 0.0009));
    }
    const std::string out = render_text(holding({Paragraph{std::string(250, 'y')}, table}));
    CHECK(occurrences(out, "50.00% ±0.09") == 12);
    for (std::size_t start = 0, end = 0; start < out.size(); start = end + 1) {
      end = out.find('\n', start);
      CHECK(display_width(out.substr(start, end - start)) <= 100);
    }
  }

  TEST_CASE("the terminal points to a lengthy table instead of printing it") {
    const Table table{.title = "Spaces", .columns = {"Space"}, .lengthy = true};
    Document document = holding({table, table});
    document.command = "lifesim audit";
    CHECK(occurrences(render_text(document), "\n") == 1);
    CHECK(occurrences(render_text(document), "--out FILE.html") == 1);
    CHECK(occurrences(render_markdown(document), "| Space |") == 2);
  }

  TEST_CASE("Markdown escapes markup and leaves ordinary names alone") {
    const auto shown = [](const std::string& text) { return render_markdown(holding({Paragraph{text}})); };
    for (const std::string plain : {"rules.start_cash=600", "fry-cook (#2) & co", "1.5 times $5", "-3 or a > b"}) {
      CHECK(shown(plain) == plain + "\n");
    }
    CHECK(shown("a|b <b> *c* `d` [e] _f_ &lt;") == "a\\|b \\<b> \\*c\\* \\`d\\` \\[e\\] \\_f\\_ \\&lt;\n");
    CHECK(shown("    # a\nb") == "\\# a\\\\nb\n");
    CHECK(shown("1. a") == "1\\. a\n");
    CHECK(shown("- a") == "\\- a\n");
  }

  TEST_CASE("a Markdown fence outgrows the command inside it") {
    CHECK(render_markdown({.command = "a ``` b"}).ends_with("````sh\na ``` b\n````\n"));
  }

  TEST_CASE("CSV cells are quoted and defused") {
    CHECK(csv_cell("a|b 海") == "a|b 海");
    CHECK(csv_cell("a,\"b\"\nc") == "\"a,\"\"b\"\"\nc\"");
    for (const std::string formula : {"=1+1", "+1", "-1", "@x"}) CHECK(csv_cell(formula) == "'" + formula);
    CHECK(csv_cell("\t=1") == "\"'\t=1\"");
    CHECK(csv_cell("\r=1") == "\"'\r=1\"");
  }

  TEST_CASE("CSV has one row for each distinct figure") {
    const Figure first = around(-0.5, 0.25, Unit::points, "results.a");
    const Table table{"T",
                      {"Cash", "Route", "Seat", "Gain", "Remark"},
                      {{alone(-1000, Unit::exact), "=x", alone(2, Unit::exact), first, "prose"},
                       {"again", "", "", first, ""},
                       {"b", "c", "d", Figure{}, alone(1.0 / 3, Unit::share)}},
                      3};
    CHECK(render_csv({.kind = "sweep", .edition = "classic", .sections = {{"S", {table}}}}) ==
          "kind,edition,stand_ins,partial,section,table,item,subitem,measure,value,se,low,high,path\r\n"
          "sweep,classic,,false,S,T,-1000,'=x / 2,Gain,-0.5,0.125,-0.75,-0.25,results.a\r\n"
          "sweep,classic,,false,S,T,b,c / d,Gain,,,,,\r\n"
          "sweep,classic,,false,S,T,b,c / d,Remark,0.3333333333333333,,,,\r\n");
  }
}

}  // namespace lifesim::report::samples
