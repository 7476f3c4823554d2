find_package(Catch2 QUIET)
find_package(Python3 QUIET COMPONENTS Interpreter)
if(NOT Catch2_FOUND OR NOT Python3_FOUND)
  message(NOTICE "The tests are left out: they need Catch2 and Python 3, which scripts/test installs.")
  return()
endif()

# The code under test is optimised; optimising the assertions too would only slow the build.
add_compile_options(-O0)

maskfile_precompile(headers_of_tests HEADERS ${CMAKE_CURRENT_SOURCE_DIR}/support/catch.h)

add_library(test_main INTERFACE)
target_include_directories(test_main INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_main INTERFACE Catch2::Catch2 Threads::Threads)
if(TARGET Catch2::Catch2WithMain)
  target_link_libraries(test_main INTERFACE Catch2::Catch2WithMain)
else()
  add_library(catch_main STATIC support/main.cpp)
  target_include_directories(catch_main PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(catch_main PRIVATE Catch2::Catch2)
  target_link_libraries(test_main INTERFACE catch_main)
endif()

# maskfile_unit_tests([<other libraries>]): the current folder's *.cpp as the program and test <folder>_test.
function(maskfile_unit_tests)
  get_filename_component(name ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE test_main maskfile_layers ${ARGN})
  maskfile_use_precompiled(${name}_test headers_of_tests)
  add_test(NAME unit.${name} COMMAND ${name}_test)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
