// A reader for each format. Each gives the builder every sheet of the archive.
#pragma once

#include "sim/input/spreadsheets/worksheet_builder.h"
#include "sim/input/spreadsheets/zip_archive.h"

namespace lifesim {

void read_xlsx(ZipReader& zip, WorksheetBuilder& builder);
void read_ods(ZipReader& zip, WorksheetBuilder& builder);

}  // namespace lifesim
