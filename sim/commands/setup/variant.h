// A changed edition as a file that holds only its changes.
#pragma once

#include "sim/commands/setup/options.h"

namespace lifesim {

// The entries of the provenance's "changes" that `changed` has beyond those of `base`.
Json changes_since(const Edition& base, const Edition& changed);

class VariantWriter {
 public:
  // The variant extends --edition, and has any --set among its changes. `edition` is what those two give.
  VariantWriter(Options& options, const EditionPtr& edition, std::string name);

  const EditionPtr& base() const { return base_; }
  // It is the whole edition if there is no file to extend, or `set` cannot say how it differs.
  Json file(const Edition& changed) const;

 private:
  EditionPtr base_;
  std::string extends_;
  std::string name_;
};

}  // namespace lifesim
