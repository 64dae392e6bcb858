#include "sim/commands/audit/places.h"

#include <algorithm>

#include "engine/track/own_keys.h"

namespace lifesim {
namespace {

bool has_word(std::string_view text, std::string_view word) {
  const auto is_in_word = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0);
  };
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if (!is_in_word(at - 1) && !is_in_word(at + word.size())) return true;
  }
  return false;
}

// By its kind's name, or in an effect of its own or of its kind.
bool names(const Edition& edition, const Record& space, const std::string& word) {
  const Record& kind = edition.data.section(own::kind_section(space.text("kind")));
  const auto is_in_effect = [&](const char* key) {
    return has_word(space.text(key), word) || has_word(kind.text(key), word);
  };
  return (has_word(space.text("kind"), word) && !space.text("kind").starts_with("start")) ||
         std::ranges::any_of(std::array{"effect", "pass_effect", "leave_effect"}, is_in_effect);
}

}  // namespace

Json places_of(const Edition& edition, Topic topic, const std::string& subject, const std::string& item) {
  const auto is_at = [&](const Record& space) {
    if (topic == Topic::fork) return space.id() == subject || space.id() == item;
    if (topic == Topic::seats || topic == Topic::route)
      return space.text("kind").starts_with("start") || space.text("kind") == "entry";
    return names(edition, space, subject);
  };
  Json places{{"spaces", Json::array()}};
  for (const Record& space : edition.data.board) {
    if (is_at(space)) places["spaces"].push_back(space.id());
  }
  if (topic == Topic::cards) places["deck"] = subject;
  if (topic == Topic::cards && !item.empty()) places["card"] = item;
  return places;
}

}  // namespace lifesim
