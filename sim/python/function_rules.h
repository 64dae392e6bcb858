// Strategies whose rules are Python functions.
#pragma once

#include <pybind11/pybind11.h>

#include "sim/commands/setup/options.h"

namespace lifesim::python {

// The strategy that `name` stands for, with a function for each decision that is a key of `functions`. The caller keeps
// the functions alive for the run.
CodedStrategy with_functions(const std::string& name, const pybind11::dict& functions);

void bind_facts(pybind11::module_& module);

}  // namespace lifesim::python
