file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(maskfile ${sources})
set_target_properties(maskfile PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(maskfile PRIVATE MASKFILE_VERSION="${PROJECT_VERSION}")
target_link_libraries(maskfile PRIVATE maskfile_layers CLI11::CLI11 logging)
target_compile_options(maskfile PRIVATE ${optimise_less})

# CLI11 is large and runs once, so optimising it would only slow the build. Not -O0, though: the linker gives
# this file's copies of the standard library's templates to all the others.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -Og SKIP_UNITY_BUILD_INCLUSION ON)
