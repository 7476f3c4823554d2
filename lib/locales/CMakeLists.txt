maskfile_layer(USES base)

# The files of lists/ become constant texts, so a list costs nothing until it is read.
file(GLOB_RECURSE list_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/lists lists/*)
set(entries "")
foreach(list_file ${list_files})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS lists/${list_file})
  file(READ lists/${list_file} text)
  string(APPEND entries "{\"${list_file}\", R\"list(${text})list\"sv},\n")
endforeach()
configure_file(builtin_files.cpp.in builtin_files.cpp @ONLY)
target_sources(maskfile_locales PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/builtin_files.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/builtin_files.cpp PROPERTIES
                            COMPILE_OPTIONS -Wno-overlength-strings SKIP_UNITY_BUILD_INCLUSION ON)
