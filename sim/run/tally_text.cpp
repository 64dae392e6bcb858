#include <fmt/format.h>

#include "engine/core/errors.h"
#include "sim/run/tally.h"

namespace lifesim {
namespace {

template <class Item>
concept HasFields = std::is_class_v<Item>;

class TallyWriter {
 public:
  template <class... Items>
  void operator()(Items&... items) {
    (write(items), ...);
  }
  std::string text() const { return {buffer_.data(), buffer_.size() - 1}; }

 private:
  template <class Item>
  void write(std::vector<Item>& items) {
    std::uint64_t size = items.size();
    write(size);
    for (Item& item : items) write(item);
  }
  template <class Item>
  void write(Item& item) {
    if constexpr (HasFields<Item>) {
      item.fields(*this);
    } else if (item == 0) {
      buffer_.append(std::string_view("0 "));
    } else {
      fmt::format_to(fmt::appender(buffer_), "{:d} ", item);
    }
  }

  fmt::memory_buffer buffer_;
};

class TallyReader {
 public:
  explicit TallyReader(std::string_view text) : text_(text) {}

  template <class... Items>
  void operator()(Items&... items) {
    (read(items), ...);
  }
  static void require(bool sound) {
    if (!sound) throw InputError("a stored tally is damaged. Run that part afresh.");
  }
  bool at_end() const { return text_.empty(); }

 private:
  // Grown item by item, so that a damaged size cannot ask for more memory than the text can fill.
  template <class Item>
  void read(std::vector<Item>& items) {
    std::uint64_t size = 0;
    read(size);
    while (items.size() < size) read(items.emplace_back());
  }
  template <class Item>
  void read(Item& item) {
    if constexpr (HasFields<Item>) {
      item.fields(*this);
      if constexpr (requires { item.is_sound(); }) require(item.is_sound());
    } else {
      const bool negative = text_.starts_with('-');
      const Uint128 size = read_digits(negative);
      const Uint128 bits = negative ? Uint128{0} - size : size;
      item = static_cast<Item>(bits);
      require(static_cast<Uint128>(item) == bits);
    }
  }

  Uint128 read_digits(std::size_t start) {
    const std::size_t end = std::min(text_.find(' '), text_.size());
    require(end > start);
    Uint128 number = 0;
    for (const char digit : text_.substr(start, end - start)) {
      require(digit >= '0' && digit <= '9' && !__builtin_mul_overflow(number, 10, &number) &&
              !__builtin_add_overflow(number, digit - '0', &number));
    }
    text_.remove_prefix(std::min(end + 1, text_.size()));
    return number;
  }

  std::string_view text_;
};

}  // namespace

std::string tally_text(const Tally& tally) {
  Tally copy = tally;  // one `fields` serves reading and writing, so it is not const
  TallyWriter writer;
  writer(copy);
  return writer.text();
}

Tally read_tally(std::string_view text) {
  Tally tally;
  TallyReader reader(text);
  reader(tally);
  TallyReader::require(reader.at_end());
  return tally;
}

}  // namespace lifesim
