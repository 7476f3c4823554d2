# Parsing the standard library's headers once, not in every unit, saves about a sixth of a build. They would
# hide missing includes, so a build without unity goes without them too.
set(CMAKE_PCH_WARN_INVALID OFF)
set(standard_headers algorithm array atomic charconv deque functional map memory mutex optional set span string
    string_view unordered_map vector)
list(TRANSFORM standard_headers REPLACE ".+" "<\\0>")

# maskfile_precompile(<name> [OPTIONS <options>] [HEADERS <further headers>])
#
# Precompiles the headers for targets that are compiled with these options and call
# maskfile_use_precompiled(<target> <name>).
function(maskfile_precompile name)
  cmake_parse_arguments(WITH "" "" "OPTIONS;HEADERS" ${ARGN})
  # On arm64, g++ 12 crashes on <arm_sve.h> after a precompiled header.
  if(MASKFILE_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    target_compile_options(${name} PRIVATE ${WITH_OPTIONS})
    target_precompile_headers(${name} PRIVATE ${standard_headers} ${WITH_HEADERS})
  endif()
endfunction()

function(maskfile_use_precompiled target name)
  if(TARGET ${name})
    target_precompile_headers(${target} REUSE_FROM ${name})
  endif()
endfunction()
