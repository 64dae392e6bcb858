# scripts/setup.sh names the Debian package of each. The least versions are Debian 12's, the oldest that are tested.
find_package(Boost 1.74 REQUIRED COMPONENTS program_options)
find_package(TBB 2021.8 REQUIRED)
find_package(Threads REQUIRED)
set(LIFESIM_SYSTEM linux)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(LIFESIM_THREADS TBB::tbb Threads::Threads)
find_package(Eigen3 REQUIRED NO_MODULE)  # asking for 3.4 would refuse Eigen 5
if(Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "Eigen is version '${Eigen3_VERSION}', and lifesim needs at least 3.4.")
endif()
find_package(EXPAT 2.5 REQUIRED)
find_package(fmt 9.1 REQUIRED)
find_package(hwy 1.0.3 REQUIRED)
find_package(nlohmann_json 3.11.2 REQUIRED)
find_package(NLopt 2.7 REQUIRED)

# For a library without a CMake package: finds its header, and reads the version from three macros that share a prefix.
function(lifesim_find_header variable header least prefix)
  find_path(${variable} ${header} REQUIRED)
  file(STRINGS "${${variable}}/${header}" parts REGEX "^#define ${prefix}_(MAJOR|MINOR|PATCH|RELEASE) +[0-9]+")
  list(TRANSFORM parts REPLACE "^#define [^ ]+ +([0-9]+).*" "\\1")
  list(JOIN parts "." version)
  if(version VERSION_LESS least)
    message(FATAL_ERROR "${${variable}}/${header} is version '${version}', and lifesim needs at least ${least}.")
  endif()
endfunction()

lifesim_find_header(LIFESIM_CSV_HEADERS csv.h 3.0.3 CSV)
lifesim_find_header(LIFESIM_UTF8PROC_HEADERS utf8proc.h 2.8 UTF8PROC_VERSION)
lifesim_find_header(LIFESIM_XXHASH_HEADERS xxhash.h 0.8.1 XXH_VERSION)
find_library(LIFESIM_CSV_LIBRARY csv REQUIRED)
find_library(LIFESIM_UTF8PROC_LIBRARY utf8proc REQUIRED)
find_library(LIFESIM_XLSXWRITER_LIBRARY xlsxwriter REQUIRED)
find_library(LIFESIM_ZIP_LIBRARY zip REQUIRED)
find_path(LIFESIM_XLSXWRITER_HEADERS xlsxwriter.h REQUIRED)  # 1.1.4
find_path(LIFESIM_ZIP_HEADERS zip.h REQUIRED)  # libzip 1.7
find_path(LIFESIM_FAST_FLOAT_HEADERS fast_float/fast_float.h REQUIRED)  # 3.9; libc++ reads no doubles
find_path(LIFESIM_RANDOM123_HEADERS Random123/philox.h REQUIRED)  # 1.14; its headers state no version
