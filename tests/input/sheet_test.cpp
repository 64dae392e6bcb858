#include "tests/input/support.h"

namespace lifesim::input_test {
namespace {

// The board of small_classic().
const std::string kCleanBoard =
    "id,kind,amount,next,name\ncollege,start_college,,,\n1,job_search,,2,\ncareer,start_career,,,\n2,pay_day,,3|4,\n"
    "3,collect,20000,,café\n4,marry,,,\n5,buy_house,,,\nend,retire,,,\n";

std::string swapped(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

std::string board_with_amount(const std::string& amount, const std::string& separator = ",") {
  return swapped(swapped(kCleanBoard, ",", separator), "20000", "\"" + amount + "\"");
}

Edition with_sheet(const std::string& bytes, const std::string& pointer = "/board") {
  const Folder folder;
  folder.write("edition.json", edited(small_classic(), pointer, "\"sheet.csv\"").dump());
  folder.write("sheet.csv", bytes);
  return load_edition(folder.path());
}

void check_reads_clean(const std::string& bytes, const std::string& pointer = "/board") {
  CAPTURE(bytes);
  const Edition edition = with_sheet(bytes, pointer);
  CHECK(edition_to_json(edition) == edition_to_json(read_small()));
  CHECK(edition.warnings.empty());
}

std::string sheet_refusal(const std::string& bytes, const std::string& pointer = "/board") {
  return refusal([&] { with_sheet(bytes, pointer); });
}

}  // namespace

TEST_SUITE("input") {
  TEST_CASE("a sheet may have any usual encoding and line end") {
    check_reads_clean(kCleanBoard);
    check_reads_clean("\xef\xbb\xbf" + kCleanBoard);
    check_reads_clean(swapped(kCleanBoard, "\n", "\r\n"));
    check_reads_clean(swapped(kCleanBoard, "\n", "\r"));
    check_reads_clean(kCleanBoard.substr(0, kCleanBoard.size() - 1));
    const std::string windows = swapped(kCleanBoard, "é", "\xe9");
    check_reads_clean(windows);
    std::string little = "\xff\xfe";
    std::string big = "\xfe\xff";
    for (const char letter : windows) {
      little += {letter, '\0'};
      big += {'\0', letter};
    }
    check_reads_clean(little);
    check_reads_clean(big);
  }

  TEST_CASE("a wide row is read to its end, or refused") {
    const auto deck_after = [](int remarks) {
      std::string header;
      std::string card;
      for (int column = 0; column < remarks; ++column) {
        header += "notes,";
        card += "x,";
      }
      return "id,value," + header + "count\nmedal,50," + card + "3\n";
    };
    CHECK(with_sheet(deck_after(253), "/decks/tile").hash == read_small().hash);
    check_says(sheet_refusal(deck_after(254), "/decks/tile"), {"sheet.csv: row 1", "limit of 256 filled cells"});
  }

  TEST_CASE("a sheet may have semicolons or tabs") {
    check_reads_clean(swapped(kCleanBoard, ",", ";"));
    check_reads_clean(swapped(kCleanBoard, ",", "\t"));
    check_reads_clean("sep=;\r\n" + swapped(kCleanBoard, ",", ";"));
  }

  TEST_CASE("a sheet may have extra spaces, blank rows and columns, and a title") {
    check_reads_clean(swapped(swapped(kCleanBoard, ",", " , "), "|", " | "));
    check_reads_clean(swapped(kCleanBoard, ",", "\u00a0,\u00a0"));
    check_reads_clean(swapped(kCleanBoard, "\n", "\n\n,,,,\n"));
    check_reads_clean(swapped(kCleanBoard, "\n", ",,,\n"));
    check_reads_clean("," + swapped(kCleanBoard, "\n", "\n,"));
    check_reads_clean(swapped(kCleanBoard, ",,,\n", "\n"));
    check_reads_clean("My 12\" board,,,,\n\n" + kCleanBoard);
    check_reads_clean("Board, by me, today\n" + swapped(kCleanBoard, ",", ";"));
  }

  TEST_CASE("columns come in any order, and words in any case") {
    check_reads_clean("COUNT,Id, Value \n3,medal,50\n", "/decks/tile");
    for (const char* kind : {"Pay Day", "PAY_DAY", "pay-day", "PayDay"})
      check_reads_clean(swapped(kCleanBoard, "pay_day", kind));
    for (const std::string yes : {"TRUE", "yes", "Y", "1", "x"}) {
      check_reads_clean("id,degree,count\ndoctor," + yes + ",\nartist,,2\n", "/decks/career");
    }
    CHECK(with_sheet("id,degree,count\ndoctor,true,1\nartist,No,2", "/decks/career").hash == read_small().hash);
  }

  TEST_CASE("amounts may be written as people write them") {
    for (const char* amount :
         {"$20,000", "20,000", "20 000", "20\u00a0000", "20\u202f000 €", "20000.00", "$ 20,000.00", "20'000",
          "2.00E+04", "+20000", "£20000", "20.000,00", "20000.000", "20K", "$20k", "20 k €", "0.02M"}) {
      check_reads_clean(board_with_amount(amount));
    }
    for (const char* amount : {"20000,00", "20 000,00 €", "$20,000", "0,02M"})
      check_reads_clean(board_with_amount(amount, ";"));
    check_reads_clean(swapped(kCleanBoard, ",2,", ",2.0,"));
    CHECK(with_sheet(board_with_amount("1.000.000", ";")).data.board[4].number("amount") == 1'000'000);
  }

  TEST_CASE("an amount that could be misread is refused") {
    check_says(sheet_refusal(board_with_amount("20.000")),
               {"sheet.csv: row 6, column C 'amount' (id '3'): '20.000' is ambiguous", "thousands or decimals",
                "digits only"});
    check_says(sheet_refusal(board_with_amount("20,000", ";")), {"ambiguous"});
    check_says(sheet_refusal(board_with_amount("20,00")), {"ambiguous"});
    check_says(sheet_refusal(board_with_amount("1.250K")), {"ambiguous"});
    check_says(sheet_refusal(board_with_amount("1.2345K")), {"not a whole number"});
    check_says(sheet_refusal(board_with_amount("20000.50")), {"not a whole number"});
    for (const char* amount : {"-$5", "$-5", "(5)", "\u22125"})
      check_says(sheet_refusal(board_with_amount(amount)), {"-5 is negative"});
    for (const char* amount : {"2 0", "1,2,3", "20kk", "5G", "k", "$", "--5"}) {
      check_says(sheet_refusal(board_with_amount(amount)), {"row 6", "not a number"});
    }
    check_says(sheet_refusal(board_with_amount("1e30")), {"limit of 1,000,000,000"});
  }

  TEST_CASE("nothing in a sheet is silently lost") {
    check_says(sheet_refusal(swapped(kCleanBoard, "name", "nmae")),
               {"row 1, column E: unknown column", "Did you mean 'name'?"});
    check_says(sheet_refusal(swapped(kCleanBoard, "name", "Amount")), {"row 1, column E: duplicate column 'amount'"});
    check_says(sheet_refusal(swapped(kCleanBoard, "kind", "")), {"row 1: the column 'kind' is missing"});
    check_says(sheet_refusal(swapped(kCleanBoard, "20000", "20,000")), {"row 6, column F", "no heading", "quotes"});
    check_says(sheet_refusal(swapped(kCleanBoard, "café", "\"café")), {"row 6", "quote is not closed"});
    check_says(sheet_refusal(swapped(kCleanBoard, "café", "\"a\" café")), {"row 6", "quote is not closed"});
    check_says(sheet_refusal("1,plain\n"), {"sheet.csv: there is no header row", "id,kind"});
    check_says(sheet_refusal(""), {"sheet.csv: the sheet is empty"});
    check_says(sheet_refusal("id,value\na,5\nb,7\nTotal,12\n", "/decks/tile"), {"row 4", "totals", "Remove it"});
    check_says(sheet_refusal("6,life\n" + kCleanBoard), {"row 1", "a space", "above the header in row 2"});
    check_says(with_sheet(swapped(kCleanBoard, "name", "Notes")).warnings.at(0), {"column E", "not read"});
  }

  TEST_CASE("a footer is refused, whatever its words") {
    const std::string tiles = "id,value,count\nt1,10,7\nt2,20,6\nt4,40,5\n";
    for (const char* total :
         {"Summe,70,18", "合計,70,18", "t9,70,18", "Summe,70,", "Somme,390,", "Anzahl,,18", "\nt9,70,"}) {
      const std::string message = sheet_refusal(tiles + total, "/decks/tile");
      check_says(message, {total[0] == 'A' ? "a count of the rows" : "a row of totals", "Remove it"});
      CHECK(message.find('\n') == std::string::npos);
    }
    check_says(sheet_refusal(tiles + "Summe,70,18\nQuelle: Deckel\n", "/decks/tile"),
               {"row 5 (id 'Summe')", "row 6", "a note"});
    const std::string careers = "id,degree,count\ndoctor,true,\nartist,false,2\n";
    for (const char* note : {"Source: box lid", "* from memory", "```", "-----", "typed in from the box", "\nEnde"}) {
      check_says(sheet_refusal(careers + note, "/decks/career"), {"a note"});
    }
    check_says(sheet_refusal(tiles + "Ende", "/decks/tile"), {"row 5", "a note"});
    check_says(sheet_refusal(kCleanBoard + "Source: box lid"), {"row 10", "a note"});
    check_says(sheet_refusal("id,name\na,A\nid,name\nb,B\n", "/decks/career"), {"row 3", "repeats the header"});
  }

  TEST_CASE("an error that was saved as text is not an id, a name or a number") {
    for (const std::string error : {"#REF!", "#N/A", "#DIV/0!", "#ERROR!", "#BEZUG!", "#¡VALOR!", "Err:502"}) {
      for (const std::string& row : {error + ",50,", "medal," + error + ",", "medal,50," + error})
        check_says(sheet_refusal("id,value,name\n" + row, "/decks/tile"), {"row 2", "the error '" + error});
    }
    CHECK(with_sheet("id,value,count,name\n#1,50,3,'#REF!", "/decks/tile").data.deck("tile")[0].label() == "#REF!");
  }

  TEST_CASE("a hint is near, or lists what is valid") {
    const auto kind_hint = [](const char* kind) { return sheet_refusal(swapped(kCleanBoard, "marry", kind)); };
    check_says(kind_hint("House"), {"Did you mean 'buy_house'?"});
    check_says(kind_hint("Lawsuit"), {"Use one of: ", "pay_day", "spin_again_if_behind."});
    check_says(sheet_refusal(swapped(swapped(kCleanBoard, "marry", "Lawsuit"), "pay_day", "Action")), {"listed above"});
    check_says(sheet_refusal(swapped(kCleanBoard, "3|4", "3|44")), {"Use one of: college, 1, career"});
    for (const char* fork : {"\"3,4\"", "3; 4", "3 4", "3/4"}) {
      const std::string message = sheet_refusal(swapped(kCleanBoard, "3|4", fork));
      check_says(message, {"row 5", "write 3|4"});
      CHECK(message.find('\n') == std::string::npos);
    }
    check_says(refusal([] { load_edition("trouble", {"rules.die=arrow,double"}); }), {"Put | between"});
    check_says(sheet_refusal("[\n{\"id\": \"a\", \"value\": 1}\n]", "/decks/tile"), {"holds JSON", "Paste"});
  }

  TEST_CASE("a repeated fault is reported once, with its rows") {
    const std::string message = sheet_refusal("id,value\na,?\nb,?\nc,?\nd,1\n\ne,?\n", "/decks/tile");
    check_says(message, {"row 2, column B", "3 more rows: 3-4, 7."});
    CHECK(message.find('\n') == std::string::npos);
    check_says(sheet_refusal("id,value\na,1,x\nb,1,y\n", "/decks/tile"), {"row 2, column C", "goes for row 3."});
  }

  TEST_CASE("faults are placed by the row that a spreadsheet shows") {
    const std::string sheet =
        "Title\r\n\r\n" + swapped(swapped(kCleanBoard, "café", "\"a\nb\""), "buy_house,,", "buy_house,,ned");
    check_says(sheet_refusal(sheet), {"sheet.csv: row 10, column D 'next' (id '5')", "Did you mean 'end'?"});
  }

  TEST_CASE("a sheet is held to the limits") {
    std::string sheet = "id,kind\n";
    for (int row = 0; row < 9000; ++row) sheet += std::to_string(row) + ",plain\n";
    check_says(sheet_refusal(sheet), {"sheet.csv", "limit of 4,096 spaces"});
  }

  TEST_CASE("a missing sheet is listed beside the other faults") {
    const Folder folder;
    folder.write("edition.json", edited(edited(small_classic(), "/board", "\"gone.csv\""), "/rules/loan", "0").dump());
    check_says(refusal([&] { load_edition(folder.path()); }), {"gone.csv: there is no such file", "rules.loan"});
    check_says(refusal([&] { load_edition(folder.write("board.csv", kCleanBoard)); }), {"Name the folder"});
  }
}

}  // namespace lifesim::input_test
