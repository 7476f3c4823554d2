add_executable(algorithms_bench EXCLUDE_FROM_ALL algorithms_bench.cpp)
target_link_libraries(algorithms_bench PRIVATE rule_bench)

add_executable(dom_baseline EXCLUDE_FROM_ALL dom_baseline.cpp)
target_link_libraries(dom_baseline PRIVATE simdjson::simdjson)
# The tests around it are built without optimisation, which would make it no fair peer.
target_compile_options(dom_baseline PRIVATE -O3 -Wno-array-bounds -Wno-stringop-overread)

add_executable(serial_bench EXCLUDE_FROM_ALL serial_bench.cpp)
target_link_libraries(serial_bench PRIVATE maskfile_layers)
