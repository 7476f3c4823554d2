cmake_minimum_required(VERSION 3.22)
project(maskfile VERSION 2.0.0 LANGUAGES C CXX
        DESCRIPTION "Turns production extracts into safe test data")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(MASKFILE_TESTS "Build the tests" ON)
option(MASKFILE_WERROR "Treat compiler warnings as errors" OFF)
option(MASKFILE_UNITY "Compile each folder in a few large units, which is several times quicker" ON)
option(MASKFILE_STATIC "Link in every library but the C library, as scripts/package does for its tarball" OFF)
option(MASKFILE_FUZZ "Build libFuzzer programs in place of the tests; needs clang" OFF)
set(MASKFILE_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

# A folder may use only those above it.
foreach(folder lib/base lib/locales lib/prose lib/sql lib/values lib/copybook lib/recognise lib/crypto lib/io
               lib/json lib/filter lib/api lib/rules lib/plugin lib/config lib/engine lib/sets formats algorithms
               lib/preview lib/verify lib/init apps/maskfile)
  add_subdirectory(${folder})
endforeach()

include(cmake/Install.cmake)

if(MASKFILE_FUZZ)
  add_subdirectory(test/fuzz)
elseif(MASKFILE_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
