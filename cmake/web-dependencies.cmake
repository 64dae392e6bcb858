# The libraries for WebAssembly, which scripts/web.sh has fetched into LIFESIM_WEB_FOLDER.
set(LIFESIM_SYSTEM browser)
set(sources "${LIFESIM_WEB_FOLDER}/sources")
enable_language(C)
set(CMAKE_C_FLAGS_RELEASE "-Os -DNDEBUG -w")
string(APPEND CMAKE_CXX_FLAGS " -msimd128 -fwasm-exceptions")

# Debian's headers are linked one by one, since the rest of /usr/include is for another C library.
set(headers "${PROJECT_BINARY_DIR}/headers")
file(MAKE_DIRECTORY "${headers}")
foreach(path /usr/include/boost /usr/include/eigen3/Eigen /usr/include/fast_float /usr/include/fmt /usr/include/nlohmann
             /usr/include/xxhash.h "${LIFESIM_WEB_FOLDER}/tools/include/hwy")
  get_filename_component(name "${path}" NAME)
  file(CREATE_LINK "${path}" "${headers}/${name}" SYMBOLIC)
endforeach()
foreach(name Boost::headers Eigen3::Eigen fmt::fmt hwy::hwy nlohmann_json::nlohmann_json)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${name} INTERFACE "${headers}")
endforeach()
foreach(name FAST_FLOAT RANDOM123 XXHASH)
  set(LIFESIM_${name}_HEADERS "${headers}")
endforeach()

target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

# Eigen adds in the order that it has on x86-64, so that a game is learned alike.
# For an old GCC it has real x86 assembly, and for a new one only empty hints.
target_compile_options(Eigen3::Eigen INTERFACE -msse2 -fgnuc-version=12 "-D__asm__(...)=")
file(CONFIGURE OUTPUT "${headers}/mmintrin.h" CONTENT "")  # which it includes, and does not use
target_compile_definitions(Eigen3::Eigen INTERFACE EIGEN_ARCH_DEFAULT_NUMBER_OF_REGISTERS=16
                           EIGEN_DEFAULT_L1_CACHE_SIZE=32768 EIGEN_DEFAULT_L2_CACHE_SIZE=262144
                           EIGEN_DEFAULT_L3_CACHE_SIZE=2097152)

# Random123 refuses a processor that it does not know, though Philox4x32 is plain arithmetic.
if(NOT EXISTS "${headers}/Random123")
  file(COPY /usr/include/Random123 DESTINATION "${headers}")
  file(READ "${headers}/Random123/features/gccfeatures.h" features)
  string(REGEX REPLACE "#if !defined\\(__x86_64__\\) &&" "#if 0 &&" features "${features}")
  file(WRITE "${headers}/Random123/features/gccfeatures.h" "${features}")
endif()

function(lifesim_c_library name folder)
  cmake_parse_arguments(ARG "" BUT "" ${ARGN})
  list(TRANSFORM ARG_UNPARSED_ARGUMENTS PREPEND "${sources}/")
  file(GLOB files ${ARG_UNPARSED_ARGUMENTS})
  if(ARG_BUT)
    list(FILTER files EXCLUDE REGEX "(${ARG_BUT})[^/]*(/[^/]*)?$")
  endif()
  add_library(${name} STATIC ${files})
  target_include_directories(${name} SYSTEM PUBLIC "${sources}/${folder}" "${headers}")
endfunction()

lifesim_c_library(zlib zlib zlib/*.c)
target_compile_definitions(zlib PRIVATE HAVE_UNISTD_H)
lifesim_c_library(csv libcsv libcsv/libcsv.c)
lifesim_c_library(utf8proc utf8proc utf8proc/utf8proc.c)
lifesim_c_library(xlsxwriter libxlsxwriter/include libxlsxwriter/src/*.c libxlsxwriter/third_party/minizip/ioapi.c
                  libxlsxwriter/third_party/minizip/zip.c)
target_compile_definitions(xlsxwriter PRIVATE USE_STANDARD_TMPFILE USE_NO_MD5 NOCRYPT USE_FILE32API)
target_link_libraries(xlsxwriter PRIVATE zlib)

# These three would spend minutes asking the compiler what is known here.
function(lifesim_config_header name)
  list(TRANSFORM ARGN PREPEND "#define ")
  list(JOIN ARGN "\n" lines)
  file(CONFIGURE OUTPUT "${headers}/${name}" CONTENT "${lines}\n")
endfunction()

lifesim_config_header(expat_config.h "BYTEORDER 1234" "XML_CONTEXT_BYTES 1024" XML_DEV_URANDOM "XML_DTD 1" XML_NS "XML_GE 1")
lifesim_c_library(expat expat/expat/lib expat/expat/lib/xmlparse.c expat/expat/lib/xmlrole.c expat/expat/lib/xmltok.c)
add_library(EXPAT::EXPAT ALIAS expat)

lifesim_config_header(nlopt_config.h "MAJOR_VERSION 2" "MINOR_VERSION 7" "BUGFIX_VERSION 1" HAVE_COPYSIGN HAVE_FPCLASSIFY
                      HAVE_GETTIMEOFDAY HAVE_STDINT_H HAVE_UINT32_T HAVE_UNISTD_H THREADLOCAL TIME_WITH_SYS_TIME)
lifesim_c_library(nlopt nlopt/src/api nlopt/src/algs/*/*.c nlopt/src/api/*.c nlopt/src/util/*.c
                  BUT "tst|test|parallel|f77|getopt|cquad|subplex")
file(GLOB folders "${sources}/nlopt/src/algs/*" "${sources}/nlopt/src/util")
target_include_directories(nlopt PRIVATE ${folders})
target_compile_options(nlopt PRIVATE -ffp-contract=off)
add_library(NLopt::nlopt ALIAS nlopt)

lifesim_config_header(config.h HAVE_FILENO HAVE_FSEEKO HAVE_FTELLO HAVE_LOCALTIME_R HAVE_SNPRINTF HAVE_STDBOOL_H
                      HAVE_STRCASECMP HAVE_STRDUP HAVE_STRINGS_H HAVE_UNISTD_H "SIZEOF_OFF_T 8" "SIZEOF_SIZE_T 4")
file(CREATE_LINK /usr/include/zipconf.h "${headers}/zipconf.h" SYMBOLIC)
lifesim_c_library(zip libzip/lib libzip/lib/*.c BUT "bzip2|_xz|crypto|win32|uwp|aes")
# Its table of messages is made from the comments on its error codes.
file(STRINGS "${sources}/libzip/lib/zip.h" errors REGEX "^#define ZIP_ER_")
list(TRANSFORM errors REPLACE ".*/\\* (.) (.*) \\*/" "\"\\2\"" OUTPUT_VARIABLE messages)
list(TRANSFORM errors REPLACE ".*/\\* (.) .*" "'\\1' == 'S' ? ZIP_ET_SYS : '\\1' == 'Z' ? ZIP_ET_ZLIB : ZIP_ET_NONE" OUTPUT_VARIABLE types)
list(LENGTH errors count)
list(JOIN messages ", " messages)
list(JOIN types ", " types)
file(CONFIGURE OUTPUT zip_err_str.c CONTENT "#include \"zipint.h\"
const char* const _zip_err_str[] = {${messages}};\nconst int _zip_err_type[] = {${types}};\nconst int _zip_nerr_str = ${count};\n")
target_sources(zip PRIVATE "${PROJECT_BINARY_DIR}/zip_err_str.c")
target_link_libraries(zip PRIVATE zlib)

set(LIFESIM_CSV_HEADERS "${sources}/libcsv")
set(LIFESIM_CSV_LIBRARY csv)
set(LIFESIM_UTF8PROC_HEADERS "${sources}/utf8proc")
set(LIFESIM_UTF8PROC_LIBRARY utf8proc)
set(LIFESIM_XLSXWRITER_HEADERS "${sources}/libxlsxwriter/include")
set(LIFESIM_XLSXWRITER_LIBRARY xlsxwriter)
set(LIFESIM_ZIP_HEADERS "${sources}/libzip/lib")
set(LIFESIM_ZIP_LIBRARY zip)
