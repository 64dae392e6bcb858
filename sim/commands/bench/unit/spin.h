#pragma once

namespace lifesim {

// The unit of speed: the processor time of one std::uniform_int_distribution<int>(1, 10) draw from std::mt19937, in
// nanoseconds. It takes about 20 ms to measure.
double measure_spin_ns();

}  // namespace lifesim
