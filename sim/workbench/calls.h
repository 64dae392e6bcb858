// All that the workbench's page may ask. It knows nothing of how a call arrives.
#pragma once

#include <atomic>
#include <functional>

#include "sim/run/cluster.h"
#include "sim/text/json.h"

namespace lifesim::workbench {

using Progress = std::function<void(const std::string& stage, double done)>;

// A call is the JSON {"command", "arguments": [[name, value]], "files": {name: base64}, "format"}; web/calls.js has
// the types. It reads only the files that come with it, and writes none. Any failure is a reply with an "error".
Json answer(std::string_view call, Cluster& cluster, const std::atomic<bool>& cancelled, const Progress& progress);

// As JSON on one line.
std::string line_of(const Json& json);

Json failure(std::string_view message);

std::string to_base64(std::string_view bytes);

}  // namespace lifesim::workbench
