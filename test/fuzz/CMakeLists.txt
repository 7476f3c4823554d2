# Each *.cpp here is one target. With MASKFILE_FUZZ it becomes a libFuzzer program; otherwise all become one
# test that replays the seeds, among them every input that once failed.
file(GLOB targets CONFIGURE_DEPENDS *.cpp)

add_library(fuzz_driver STATIC driver/target.cpp)
target_include_directories(fuzz_driver PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fuzz_driver PUBLIC maskfile_layers)

if(MASKFILE_FUZZ)
  foreach(source ${targets})
    get_filename_component(name ${source} NAME_WE)
    add_executable(fuzz_${name} ${source})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_driver)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endforeach()
else()
  add_executable(fuzz_test driver/replay.cpp ${targets})
  target_link_libraries(fuzz_test PRIVATE fuzz_driver)
  add_test(NAME fuzz.seeds COMMAND fuzz_test ${CMAKE_CURRENT_SOURCE_DIR}/seeds)
endif()
