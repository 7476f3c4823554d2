# maskfile_embed_files(<folder> <function> <header> [<path>...])
#
# Builds the text files under <folder> into the current layer as constant data, so that each costs nothing until
# it is read. <header> declares `EmbeddedFiles <function>();`, which gives them in the order of their paths.
# Where paths within the folder are named, only those are taken.
function(maskfile_embed_files folder function header)
  get_filename_component(layer ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  set(root ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set(paths ${ARGN})
  if(NOT paths)
    file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${root} ${root}/*)
  endif()
  list(FILTER paths EXCLUDE REGEX "\\.(md|h|cpp)$")
  set(entries "")
  foreach(path ${paths})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/${path})
    file(READ ${root}/${path} text)
    string(APPEND entries "      {\"${path}\", R\"embedded(${text})embedded\"sv},\n")
  endforeach()

  string(MAKE_C_IDENTIFIER ${function} name)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded_files.cpp.in ${source} @ONLY)
  target_sources(maskfile_${layer} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings
                              SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
