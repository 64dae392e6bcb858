#pragma once

#include <doctest/doctest.h>

#include <string>

#include "engine/core/errors.h"

namespace lifesim::test {

// Checks that the action throws an InputError whose message has each of the parts.
template <class Action>
void check_refused(const Action& action, std::initializer_list<std::string> parts) {
  std::string message = "(not refused)";
  try {
    action();
  } catch (const InputError& error) {
    message = error.what();
  }
  for (const std::string& part : parts) {
    INFO("looking for: ", part, "\nin: ", message);
    CHECK(message.find(part) != std::string::npos);
  }
}

}  // namespace lifesim::test
