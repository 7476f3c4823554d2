add_library(rule_bench STATIC rule_bench.cpp samples.cpp)
target_include_directories(rule_bench PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(rule_bench PUBLIC maskfile_layers)
target_compile_definitions(rule_bench PRIVATE PINS_FILE="${PROJECT_SOURCE_DIR}/test/algorithms/pins.json")
# The benchmark reads its records through it.
target_compile_options(rule_bench PRIVATE -O1)

add_library(allocation_counter OBJECT allocations.cpp)
target_include_directories(allocation_counter PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
