// Lists whose items an enum numbers. Each item names its enumerator, so the compiler refuses a gap or a swap.
#pragma once

#include <utility>
#include <vector>

namespace lifesim {

template <int Number, class Item>
struct Numbered {
  Item item;
};

// Used as `List::at<kCollect>({...})`, once for each enumerator from `First` up to `End`.
template <class Item, int First, int End>
struct InOrder {
  template <int Number>
  static Numbered<Number, Item> at(Item item) {
    return {std::move(item)};
  }

  // `items` are those before `First`.
  template <int... Numbers>
  static std::vector<Item> after(std::vector<Item> items, Numbered<Numbers, Item>... numbered) {
    static_assert(
        std::is_same_v<std::integer_sequence<int, (Numbers - First)...>, std::make_integer_sequence<int, End - First>>,
        "list every enumerator once, in the enum's order");
    (items.push_back(std::move(numbered.item)), ...);
    return items;
  }
};

}  // namespace lifesim
