# Plugins see the one public header and nothing else, and must be plain C99.
function(maskfile_test_plugin name source)
  add_library(${name} MODULE ${source})
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/lib/plugin)
  target_compile_options(${name} PRIVATE -Wpedantic)
endfunction()

maskfile_test_plugin(postcode ${PROJECT_SOURCE_DIR}/examples/plugin/postcode.c)
maskfile_test_plugin(odd_plugin odd_plugin.c)
maskfile_test_plugin(nameless_plugin odd_plugin.c)
target_compile_definitions(nameless_plugin PRIVATE maskfile_plugin_entry=another_name)

# Whatever links this can load them from PLUGIN_FOLDER.
add_library(test_plugins INTERFACE)
add_dependencies(test_plugins postcode odd_plugin nameless_plugin)
target_compile_definitions(test_plugins INTERFACE PLUGIN_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")

maskfile_unit_tests(rule_bench test_plugins)
