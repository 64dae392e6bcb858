#include "sim/report/wording.h"

#include <doctest/doctest.h>

#include <limits>

#include "sim/text/unicode.h"
#include "tests/report/samples.h"

namespace lifesim::report::samples {

TEST_SUITE("report") {
  TEST_CASE("counts have thousands commas") {
    CHECK(with_commas(0) == "0");
    CHECK(with_commas(-999) == "-999");
    CHECK(with_commas(1000000) == "1,000,000");
    CHECK(with_commas(std::numeric_limits<std::int64_t>::min()) == "-9,223,372,036,854,775,808");
  }

  TEST_CASE("digits follow the width of the interval") {
    CHECK(figure_text(around(0.262134, 0.00086)) == "26.21% ±0.09");
    CHECK(value_text(around(0.262134, 0.00086)) == "26.21%");
    CHECK(figure_text(around(0.262134, 0.027)) == "26.2% ±2.7");
    CHECK(figure_text(around(0.262134, 0.086)) == "26% ±9");
    CHECK(figure_text(around(5761.83, 2.41, Unit::number)) == "5,761.8 ±2.4");
    CHECK(figure_text(around(1412348, 452, Unit::number)) == "1,412,350 ±450");
  }

  TEST_CASE("differences are signed, except for zero") {
    CHECK(figure_text(around(0.012, 0.004, Unit::points)) == "+1.2 pts ±0.4");
    CHECK(figure_text(around(-1200, 40, Unit::change)) == "-1,200 ±40");
    CHECK(value_text(around(-0.0001, 0.004, Unit::points)) == "0.0 pts");
    CHECK(value_text(alone(-0.0, Unit::number)) == "0");
  }

  TEST_CASE("a lopsided interval shows its ends") {
    CHECK(figure_text({{0.001, 0.0007, 0.0003, 0.0036}, Unit::share}) == "0.10% (0.03 to 0.36)");
  }

  TEST_CASE("shares near the ends stay short, and rare is not never") {
    // Wilson's interval for no successes in n trials ends near 3.84 / n.
    CHECK(figure_text({{0.0, 0.0, 0.0, 3.84e-6}, Unit::share}) == "0% (0 to 0.0004)");
    CHECK(figure_text({{1.0, 0.0, 1 - 3.84e-6, 1.0}, Unit::share}) == "100% (99.9996 to 100)");
    CHECK(figure_text({{0.0, 0.0, 0.0, 3.84e-12}, Unit::share}) == "0% (0 to 0.0001)");
    CHECK(value_text(around(1e-8, 5e-9)) == "<0.0001%");
    CHECK(value_text(around(1 - 1e-8, 5e-9)) == ">99.9999%");
  }

  TEST_CASE("a value without an interval reads alone") {
    CHECK(figure_text(alone(0.25, Unit::share)) == "25.0%");
    CHECK(figure_text(around(0.25, 0)) == "25.0%");
    CHECK(figure_text(alone(5761.83, Unit::number)) == "5,761.8");
    CHECK(figure_text(around(1234.5678, 3, Unit::exact)) == "1,234.5678");
    CHECK(figure_text(alone(0.1 + 0.2, Unit::exact)) == "0.3");
    CHECK(figure_text(alone(1e12, Unit::exact)) == "1,000,000,000,000");
  }

  TEST_CASE("what is not a number reads n/a") {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    CHECK(figure_text({}) == "n/a");
    CHECK(figure_text(alone(std::numeric_limits<double>::quiet_NaN(), Unit::share)) == "n/a");
    CHECK(figure_text(alone(infinity, Unit::exact)) == "n/a");
    CHECK(figure_text(around(3, infinity, Unit::number)) == "3");
  }

  TEST_CASE("printable escapes only what could steer a terminal") {
    CHECK(printable("Губка 海绵 é 🎲 a\\b") == "Губка 海绵 é 🎲 a\\b");
    CHECK(printable("\x1b[31m\n\t\x7f") == "\\x1b[31m\\n\\t\\x7f");
    CHECK(printable(std::string_view("a\0b", 3)) == "a\\x00b");
    CHECK(printable("\xc2\x9b") == "\\u009b");
    CHECK(printable(std::string{'\xe2', '\x80', '\xae'}) == "\\u202e");
  }

  TEST_CASE("printable shows each byte of bad UTF-8") {
    CHECK(printable("\xff") == "\\xff");
    CHECK(printable("\xe6\xb5") == "\\xe6\\xb5");                    // cut short
    CHECK(printable("\xc0\xaf") == "\\xc0\\xaf");                    // overlong
    CHECK(printable("\xed\xa0\x80") == "\\xed\\xa0\\x80");           // a surrogate
    CHECK(printable("\xf4\x90\x80\x80") == "\\xf4\\x90\\x80\\x80");  // past U+10FFFF
  }

  TEST_CASE("text is measured and wrapped in columns") {
    CHECK(display_width("Губка") == 5);
    CHECK(display_width("海绵🎲") == 6);
    CHECK(display_width("e\u0301") == 1);
    CHECK(wrap_words("one two three", 7) == std::vector<std::string>{"one two", "three"});
    CHECK(wrap_words("海绵宝", 5) == std::vector<std::string>{"海绵", "宝"});
  }
}

}  // namespace lifesim::report::samples
