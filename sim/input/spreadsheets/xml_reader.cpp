#include "sim/input/spreadsheets/xml_reader.h"

#include <expat.h>
#include <fmt/format.h>

#include <charconv>
#include <exception>
#include <memory>
#include <new>
#include <vector>

#include "sim/text/messages.h"

namespace lifesim {
namespace {

constexpr int kMostXmlDepth = 100;

std::string_view without_xml_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

class XmlParser {
 public:
  XmlParser(const std::string& file, const std::string& part, const XmlEvents& events)
      : file_(file), part_(part), events_(events) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), on_open, on_close);
    XML_SetCharacterDataHandler(parser_.get(), on_text);
    XML_SetStartDoctypeDeclHandler(parser_.get(), on_doctype);
  }

  void parse(std::string_view xml) {
    const XML_Status status = XML_Parse(parser_.get(), xml.data(), static_cast<int>(xml.size()), XML_TRUE);
    if (failure_) std::rethrow_exception(failure_);
    if (status != XML_STATUS_OK) refuse_part("is not XML");
  }

 private:
  [[noreturn]] void refuse_part(std::string_view problem) const {
    refuse_damaged(file_, fmt::format("its part {} {}", in_quotes(part_), problem));
  }

  XmlElement innermost(const char** attributes = nullptr) const {
    return {open_.back(), open_[open_.size() - 2], static_cast<int>(open_.size()), attributes};
  }

  // An exception must not pass through expat, which is C.
  template <class Step>
  static void run(void* context, const Step& step) {
    XmlParser& self = *static_cast<XmlParser*>(context);
    if (self.failure_) return;
    try {
      step(self);
    } catch (...) {
      self.failure_ = std::current_exception();
      XML_StopParser(self.parser_.get(), XML_FALSE);
    }
  }

  static void on_open(void* context, const char* name, const char** attributes) {
    run(context, [&](XmlParser& self) {
      if (self.open_.size() > kMostXmlDepth) self.refuse_part("is nested too deeply");
      self.open_.emplace_back(without_xml_prefix(name));
      if (self.events_.open) self.events_.open(self.innermost(attributes));
    });
  }

  static void on_text(void* context, const char* text, int size) {
    run(context, [&](XmlParser& self) {
      if (self.events_.text) self.events_.text(self.innermost(), {text, static_cast<std::size_t>(size)});
    });
  }

  static void on_close(void* context, const char* /*name*/) {
    run(context, [](XmlParser& self) {
      if (self.events_.close) self.events_.close(self.innermost());
      self.open_.pop_back();
    });
  }

  // Its entities could swell a small part without bound.
  static void on_doctype(void* context, const char* /*name*/, const char* /*system*/, const char* /*id*/, int /*own*/) {
    run(context, [](XmlParser& self) { self.refuse_part("has a DOCTYPE"); });
  }

  const std::string& file_;
  const std::string& part_;
  const XmlEvents& events_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
  std::vector<std::string> open_{""};  // the root's parent has no name
  std::exception_ptr failure_;
};

}  // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const {
  for (const char** pair = attributes; *pair != nullptr; pair += 2) {
    if (without_xml_prefix(pair[0]) == attribute) return pair[1];
  }
  return "";
}

bool XmlElement::has(std::string_view attribute, std::string_view value) const {
  for (const char** pair = attributes; *pair != nullptr; pair += 2) {
    if (without_xml_prefix(pair[0]) == attribute && pair[1] == value) return true;
  }
  return false;
}

void read_xml(ZipReader& zip, const std::string& part, const XmlEvents& events) {
  XmlParser(zip.file(), part, events).parse(zip.unpack(part));
}

std::optional<int> xml_count(std::string_view text) {
  int count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  return error == std::errc() && end == text.data() + text.size() && count >= 0 ? std::optional(count) : std::nullopt;
}

}  // namespace lifesim
