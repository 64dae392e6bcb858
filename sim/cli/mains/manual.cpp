// Writes the manual page, at build time.
#include "sim/cli/help.h"
#include "sim/run/output_file.h"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  lifesim::write_file(argv[1], lifesim::manual_page());
}
