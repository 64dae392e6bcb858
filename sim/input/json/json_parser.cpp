#include "sim/input/json/json_parser.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>

#include "sim/input/json/json_file.h"
#include "sim/text/decimal.h"

namespace lifesim {
namespace {

// `rest` begins at the last byte that the parser read.
std::string_view syntax_mend(std::string_view problem, std::string_view rest) {
  const auto says = [&](std::string_view words) { return problem.find(words) != std::string_view::npos; };
  if (says("overflow")) return "Use a smaller number.";
  if (says("unexpected end of input")) return "Close every bracket; the file may have been cut short.";
  if (says("closing quote") || says("control character")) return "Close the quote, or write a line break as \\n.";
  if (says("invalid string")) return "Write a backslash as \\\\.";
  if (says("invalid number")) return "Write a number as in 20000 or 0.5.";
  if (says("expected end of input")) return "Remove what follows the last bracket, or check that the brackets pair up.";
  if (says("invalid literal")) {
    if (rest.starts_with('/') || rest.starts_with('#')) return "Remove the comment: JSON has none.";
    if (rest.starts_with("```")) return "Remove the lines of backticks round the JSON.";
    return "Put text in straight double quotes, and write numbers, true and false plainly.";
  }
  if (says("separator")) return "Put a colon after the key.";
  if (says("; expected ']'")) return "Add the missing comma or ']' before this.";
  if (says("; expected '}'")) return "Add the missing comma or '}' before this.";
  if (says("unexpected number")) return "Write numbers without commas, and keys in double quotes.";
  return "Remove the comma before this, or add the missing value.";
}

// The library's words, without its code, its position and its echo of the input.
std::string syntax_problem(std::string_view what) {
  const std::size_t start = what.find("syntax error");
  if (start == std::string_view::npos) return "number overflow";
  what.remove_prefix(start);
  return std::string(what.substr(0, what.find("; last read")));
}

class StrictJsonBuilder {
 public:
  StrictJsonBuilder(std::string_view text, const std::string& file, FaultLines& faults)
      : text_(text), file_(file), faults_(faults) {}

  Json take() { return std::move(root_); }

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(std::int64_t value) { return add(value); }
  bool number_unsigned(std::uint64_t value) { return add(value); }
  bool string(std::string& value) { return add(std::move(value)); }
  bool binary(Json::binary_t& /*value*/) { return add(nullptr); }
  bool start_object(std::size_t /*size*/) { return open(true); }
  bool start_array(std::size_t /*size*/) { return open(false); }
  bool end_object() { return close(object_of(std::move(open_.back().members))); }
  bool end_array() { return close(std::move(open_.back().items)); }

  // A fraction too fine for a double must not pass for a whole number.
  bool number_float(double value, const std::string& text) {
    const bool looks_whole = value == std::trunc(value) && std::abs(value) < 1e15;
    if (!looks_whole || parse_decimal(text).value_or(Decimal{}).whole()) return add(value);
    return add(std::nextafter(value, std::copysign(HUGE_VAL, value)));
  }

  bool key(std::string& name) {
    Container& object = open_.back();
    object.key = name;
    object.repeated = !object.keys.insert(std::move(name)).second;
    if (!object.repeated) return true;
    if (faults_.full()) {
      faults_.add_unlisted();
    } else {
      faults_.add(where(), fmt::format("duplicate key {}", in_quotes(object.key)), "Keep one of them.");
    }
    return true;
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/, const std::exception& error) {
    const std::size_t offset = std::min(std::max<std::size_t>(bytes_read, 1) - 1, text_.size());
    const std::string problem = syntax_problem(error.what());
    const bool trailing = std::string_view(error.what()).ends_with("expected end of input");
    faults_.add(line_and_column(file_, text_, offset), problem,
                syntax_mend(trailing ? "expected end of input" : problem, text_.substr(offset)));
    return false;
  }

 private:
  struct Container {
    bool is_object = false;
    Json::array_t items;
    JsonMembers members;
    std::set<std::string> keys;
    std::string key;
    bool repeated = false;
  };

  bool add(Json value) {
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (Container& parent = open_.back(); !parent.is_object) {
      parent.items.push_back(std::move(value));
    } else if (!parent.repeated) {
      parent.members.emplace_back(parent.key, std::move(value));
    }
    return true;
  }

  bool open(bool is_object) {
    if (open_.size() == kMaxNesting) {
      faults_.add(where(), fmt::format("the nesting is past the limit of {} levels", kMaxNesting), "Flatten it.");
      return false;
    }
    open_.emplace_back().is_object = is_object;
    return true;
  }

  bool close(Json value) {
    open_.pop_back();
    return add(std::move(value));
  }

  std::string where() const {
    std::string path;
    for (const Container& container : open_) {
      path += container.is_object ? "." + excerpt(container.key) : fmt::format("[{}]", container.items.size());
    }
    if (path == ".") return file_;
    return fmt::format("{}: {}", file_, excerpt(path.substr(path.starts_with('.') ? 1 : 0), 120));
  }

  std::string_view text_;
  const std::string& file_;
  FaultLines& faults_;
  std::vector<Container> open_;
  Json root_;
};

}  // namespace

Json parse_json_noting_duplicates(std::string_view bytes, const std::string& file, FaultLines& duplicates) {
  const std::string text = decode_text(bytes, file);
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) refuse(file, "the file is empty", "Put JSON in it.");
  StrictJsonBuilder builder(text, file, duplicates);
  if (!Json::sax_parse(text, &builder)) duplicates.throw_if_any();
  return builder.take();
}

Json object_of(JsonMembers members) {
  Json object = Json::object();
  auto& list = object.get_ref<Json::object_t&>();
  list.reserve(members.size());
  for (auto& [key, value] : members) list.emplace_back(std::move(key), std::move(value));
  return object;
}

void merge_members(Json& object, Json more) {
  JsonMembers members;
  std::map<std::string_view, std::size_t> index;
  for (Json* source : {&object, &more}) {
    for (auto& [key, value] : source->get_ref<Json::object_t&>()) {
      const auto [entry, fresh] = index.emplace(key, members.size());
      if (fresh) members.emplace_back(key, nullptr);
      members[entry->second].second = std::move(value);
    }
  }
  object = object_of(std::move(members));
}

Json parse_json(std::string_view bytes, const std::string& file) {
  FaultLines duplicates;
  Json json = parse_json_noting_duplicates(bytes, file, duplicates);
  duplicates.throw_if_any();
  return json;
}

Json read_json(const std::filesystem::path& path, std::size_t max_bytes) {
  return parse_json(read_file(path, max_bytes), path.string());
}

}  // namespace lifesim
