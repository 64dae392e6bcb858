// Values as colours that are safe for colour-blind readers, and the same on light and dark pages.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/report/html/scale.h"

namespace lifesim::report::html {

struct Shade {
  std::string fill;
  std::string ink;  // for text on that fill
};

class Shading {
 public:
  // Colours diverge from `centre`, or run from pale to dark without one.
  Shading(Extent values, Unit unit, std::optional<double> centre);
  // Pale all through, so that dark text and coloured borders stand out.
  static Shading behind_text(Extent values, Unit unit);

  Shade of(std::optional<double> value) const;
  std::string legend(std::string_view measure) const;

 private:
  Shade at_percent(double percent) const;

  Scale scale_;
  Unit unit_;
  enum class Ramp { one_way, diverging, pale } ramp_;
};

}  // namespace lifesim::report::html
