#include "sim/input/json/json_file.h"

#include <unistd.h>

#include <algorithm>
#include <array>

#include "sim/input/json/json_text.h"
#include "sim/input/records/record.h"
#include "tests/input/support.h"

namespace lifesim::input_test {
namespace {

std::string json_refusal(const std::string& text) {
  return refusal([&] { parse_json(text, "f.json"); });
}

}  // namespace

TEST_SUITE("input") {
  TEST_CASE("a file that cannot be read says why") {
    const Folder folder;
    check_says(refusal([&] { read_file(folder.path() / "none.json"); }), {"none.json", "no such file"});
    check_says(refusal([&] { read_file(folder.path()); }), {"is a folder"});
    check_says(refusal([] { read_file("/dev/zero"); }), {"/dev/zero", "limit of 4 MiB"});
  }

  TEST_CASE("a file of exactly 4 MiB is read and remembered") {
    const Folder folder;
    const std::string path = folder.write("full", std::string(4 << 20, ' '));
    CHECK(read_file(path).size() == 4 << 20);

    check_says(refusal([&] { read_file(folder.write("over", std::string((4 << 20) + 1, ' '))); }), {"limit of 4 MiB"});
  }

  TEST_CASE("a pipe is read to its end") {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    REQUIRE(write(ends[1], "[1]", 3) == 3);
    close(ends[1]);
    CHECK(read_json("/dev/fd/" + std::to_string(ends[0])).dump() == "[1]");
    close(ends[0]);
  }

  TEST_CASE("text is decoded to UTF-8") {
    using namespace std::string_literals;
    for (const std::string& bytes :
         {"a€"s, "\xef\xbb\xbf"s + "a€", "a\x80"s, "\xff\xfe\x61\0\xac\x20"s, "\xfe\xff\0\x61\x20\xac"s}) {
      CHECK(decode_text(bytes, "f") == "a€");
    }
    check_says(refusal([] { decode_text("i\0d\0"s, "f"); }), {"f: line 1, column 2", "as UTF-8"});
    check_says(refusal([] { decode_text("a\n\x81", "f"); }), {"f: line 2, column 1", "Save it as UTF-8"});
    check_says(refusal([] { decode_text("\xff\xfe\x61", "f"); }), {"UTF-16"});
    check_says(refusal([] { decode_text("PK\x03\x04", "f"); }), {"workbook", "CSV"});
    check_says(json_refusal("{} \0 x"s), {"line 1, column 4", "NUL"});
  }

  TEST_CASE("a syntax error gives its line, column and fix") {
    check_says(json_refusal("{\"a\": 1,\r\n}"), {"f.json: line 2, column 1", "Remove the comma"});
    check_says(json_refusal("[1,]"), {"column 4", "Remove the comma"});
    check_says(json_refusal("[1 2]"), {"column 4", "missing comma"});
    check_says(json_refusal("{\"é\": 1 \"b\": 2}"), {"line 1", "missing comma"});
    check_says(json_refusal("{\"a\" 1}"), {"colon"});
    check_says(json_refusal("{'a': 1}"), {"column 2", "double quotes"});
    check_says(json_refusal("// hello\n{}"), {"comment"});
    check_says(json_refusal("```json\n{}\n```"), {"backticks"});
    check_says(json_refusal("{\"a\": 20,000}"), {"without commas"});
    check_says(json_refusal("{\"a\": [1"), {"Close every bracket"});
    check_says(json_refusal("{} x"), {"follows the last bracket"});
    check_says(json_refusal("[1e999]"), {"smaller number"});
    check_says(json_refusal(" \n"), {"empty"});
  }

  TEST_CASE("every duplicate key is named by its path") {
    check_says(json_refusal(R"({"a": [0, {"b": 1, "b": 2}], "a": 3})"),
               {"f.json: a[1].b: duplicate key 'b'. Keep one", "f.json: a: duplicate key 'a'"});
  }

  TEST_CASE("nesting stops at 32") {
    CHECK(json_refusal(std::string(32, '[') + std::string(32, ']')).empty());
    check_says(json_refusal(std::string(33, '[') + std::string(33, ']')), {"limit of 32"});
  }

  TEST_CASE("a record keeps its good values and reports each bad one once") {
    Faults faults;
    const Record record = read_record(parse_json(R"({"a": 2e1, "b": 1.00000000000000000001, "e": 1})", "f"),
                                      {FieldSpec::number("a", ""), FieldSpec::number("b", ""), FieldSpec::flag("c", ""),
                                       FieldSpec::flag("d", "").optional()},
                                      Place::space(7), faults);
    CHECK(record.values.size() == 1);
    CHECK(record.number("a") == 20);
    std::string keys;
    for (const Fault& fault : faults) keys += std::to_string(fault.place.row) + fault.place.key;
    CHECK(keys == "7b7e7c");
  }

  TEST_CASE("json_text keeps flat things on one line") {
    CHECK(
        json_text(Json::parse(R"({"rows": [{"id": "a", "next": [1, 2]}], "none": {}, "content": {"a": {"b": 1}}})")) ==
        R"({
  "rows": [
    {"id": "a", "next": [1, 2]}
  ],
  "none": {},
  "content": {"a":{"b":1}}
}
)");
    const std::string word(100, 'x');
    CHECK(json_text(Json::array({word, word})) == "[\n  \"" + word + "\",\n  \"" + word + "\"\n]\n");
  }

  TEST_CASE("json_text is safe on a terminal and in a page") {
    const Json text = "\x1b\x7f\u009b£</script><!--";
    CHECK(json_text(text) == "\"\\u001b\\u007f\\u009b£<\\/script>\\u003c!--\"\n");
    CHECK(Json::parse(json_text(text)) == text);
    CHECK(json_text("a\xff") == "\"a\ufffd\"\n");
  }
}

}  // namespace lifesim::input_test
