// A changed edition as a file that holds only its changes.
#pragma once

#include "sim/commands/setup/options.h"

namespace lifesim {

// The `extends` that leads from the folder of --to, or else from here, to --edition. Empty if that is no file.
std::string extends_word(const Options& options);

// The entries of the provenance's "changes" that `changed` has beyond those of `base`.
Json changes_since(const Edition& base, const Edition& changed);

// A variant of `base`; or the whole edition, if there is nothing to extend or `set` cannot say how it differs.
Json variant_json(const Edition& base, const std::string& extends, const Edition& changed, const std::string& name);

}  // namespace lifesim
