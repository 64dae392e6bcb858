// The XML parts of a workbook as a stream of events, through expat. Names come without their namespace's prefix.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "sim/input/spreadsheets/zip_archive.h"

namespace lifesim {

struct XmlElement {
  std::string_view name;
  std::string_view parent;
  int depth = 0;
  const char** attributes = nullptr;  // only as it opens

  // Empty when it has none.
  std::string_view operator[](std::string_view attribute) const;
  // Whether an attribute of that name, in any namespace, has that value.
  bool has(std::string_view attribute, std::string_view value) const;
};

struct XmlEvents {
  std::function<void(const XmlElement&)> open;
  std::function<void(const XmlElement& inside, std::string_view)> text;
  std::function<void(const XmlElement&)> close;
};

void read_xml(ZipReader& zip, const std::string& part, const XmlEvents& events);

// A count or an index written in digits; nothing for any other text.
std::optional<int> xml_count(std::string_view text);

}  // namespace lifesim
