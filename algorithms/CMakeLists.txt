maskfile_layer(USES base locales prose values recognise crypto json filter api LINKS PkgConfig::hwy)

# Highway compiles this file once for each instruction set by including it again.
set_source_files_properties(permuting/digit_shuffle.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Each lists/NAME.txt becomes the constant text lists::NAME, declared in lists/builtin_lists.h.
file(GLOB list_files CONFIGURE_DEPENDS lists/*.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list_files})
set(definitions "")
foreach(list_file ${list_files})
  get_filename_component(name ${list_file} NAME_WE)
  file(READ ${list_file} entries)
  string(APPEND definitions "constinit const std::string_view ${name} = R\"list(${entries})list\";\n")
endforeach()
configure_file(lists/builtin_lists.cpp.in builtin_lists.cpp @ONLY)
target_sources(maskfile_algorithms PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/builtin_lists.cpp)
