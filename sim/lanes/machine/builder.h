// Writes the machine's routines, block by block. Within a block, each value is worked out once, a load gives what was
// last stored, and whatever nothing needs is dropped. No Value outlives its block.
#pragma once

#include <optional>

#include "sim/lanes/field.h"
#include "sim/lanes/machine/value.h"

namespace lifesim::lanes {

// Where a word is kept for each game or player. Two columns of an area can overlap only if they are of one `family`.
struct Column {
  Area area = Area::batch;
  int offset = 0;
  int family = offset;
};

// What an errand may change. One that only reads may be dropped, or done once for all options.
enum class Touches { memory, nothing, only_reads };

class Builder {
 public:
  explicit Builder(Code& code) : code_(code) {}

  // A routine's number may be used before it is written. It begins with a block.
  int add_routine();
  void begin_routine(int inputs = 0);  // with none, it is run for a list of entries
  // Until the block ends, the list is the batch's first games in order, so their words need no gathering.
  void go_along_rows() { is_along_rows_ = true; }
  bool is_along_rows() const { return is_along_rows_; }
  void end_routine(int number, int frame_columns = 0, int work = 1);

  int add_label();
  void begin_block(int label);
  void send(int label, Value entries, Value truth = 1);
  void call(Value routine, Value entries);

  Value input(int number, Range range) { return add({Do::input}, {}, {.pair = {number}}, range).within(range); }
  void give(Value result);

  Value load(Column column, Value index, Range range = {}, bool is_real = false);
  void store(Column column, Value index, Value value, bool is_real = false);
  Value change_bits(Column column, Value index, Field field, Op op, Value value);
  void forget(Area area);
  void forget(Column column);  // and its family, which an errand is to read and change
  // `row_words` apart from one option to the next.
  Value load_listed(Column row, int row_words, Range range = {});
  Value load_by_seat(Column first_row, int seats, Value seat, Range range);  // along the rows
  void store_listed(Column row, Value value);
  Value load_uniform(Column word, Range range);

  // Doubles that are not copied must outlive the code.
  Value look_up(std::span<const double> table, Value index);
  Value look_up(const std::vector<std::int32_t>& table, Value index);
  Value checked(Value whole, Range allowed);
  Value help(int errand, int number, std::initializer_list<Value> operands, Range range = {},
             Touches touches = Touches::memory, Value truth = 1);  // it gives no result under a truth

  // What is added between these two, and rests on the option, is worked out for each in turn.
  Value begin_options(Value options);
  // An option that is not offered is -1, and so is the best if none is. That is for use after the end.
  Value best(Value score, Value option);
  void end_options();

  Value add(Form form, std::initializer_list<Value> operands, const Immediate& immediate, Range range = {},
            bool gives_real = false);
  // The operands, if the value comes straight from that operator.
  std::optional<std::pair<Value, Value>> parts_of(const Value& value, Op op) const;

 private:
  struct Node {
    Form form;
    std::array<int, 5> operands{-1, -1, -1, -1, -1};
    Immediate immediate;

    bool operator==(const Node&) const = default;
  };
  struct Entry {
    Node node;
    Value value;
    bool is_needed = false;
    bool varies = false;  // with the option
    int next_in_bucket = -1;
  };
  struct Known {
    Column column;
    Value index;
    Value value;
    int unread_store = -1;
  };

  static constexpr std::size_t kBuckets = 1024;
  static std::size_t bucket_of(const Node& node);

  Value in_register(const Value& value);
  Value add_once(const Node& node, Range range, bool gives_real);
  Value append(const Node& node, Range range, bool gives_real);
  Value act(Form form, std::initializer_list<Value> operands, const Immediate& immediate, Range range = {});
  bool is_in_row(const Value& index) const;
  Known* known(Column column, const Value& index);

  // In assemble.cpp.
  void end_block();
  void fuse_loads();
  void schedule(std::vector<int>& order) const;
  std::vector<int> needed_in_order();

  Code& code_;
  Routine routine_;
  int inputs_ = 0;
  bool is_along_rows_ = false;
  std::vector<int> block_of_label_;
  std::vector<Entry> entries_;
  std::vector<int> newest_in_bucket_ = std::vector(kBuckets, -1);  // a map would allocate for every line
  std::vector<Known> memory_;
};

}  // namespace lifesim::lanes
