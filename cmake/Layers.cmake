include(${CMAKE_CURRENT_LIST_DIR}/EmbedFiles.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/PrecompiledHeaders.cmake)

# A static library need not wait for those that it uses.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(optimise_less $<$<CONFIG:Release>:-O1>)
maskfile_precompile(headers_of_layers)
maskfile_precompile(headers_of_layers_run_once OPTIONS ${optimise_less})

# Every folder at once, for the program and the tests.
add_library(maskfile_layers INTERFACE)

# maskfile_layer([RUNS_ONCE] USES <folders> LINKS <libraries>)
#
# Makes the current folder the library maskfile_<folder>. Its headers are reached as "<folder>/x.h" through
# a link that only its users have on their include path, so an include against the layering does not compile.
# USES is not inherited: a folder names every folder whose headers it reaches.
# RUNS_ONCE marks code that masking does not run for each record. It is optimised less, which halves its build.
function(maskfile_layer)
  cmake_parse_arguments(LAYER "RUNS_ONCE" "" "USES;LINKS" ${ARGN})
  get_filename_component(name ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  set(include_root ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/${name} SYMBOLIC)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(TRANSFORM LAYER_USES PREPEND maskfile_)
  foreach(used ${LAYER_USES})
    if(NOT TARGET ${used})
      message(FATAL_ERROR "${name} may use only the folders before it in CMakeLists.txt, not ${used}")
    endif()
  endforeach()
  add_library(maskfile_${name} STATIC ${sources})
  target_link_libraries(maskfile_layers INTERFACE maskfile_${name})
  target_include_directories(maskfile_${name} PUBLIC ${include_root})
  target_link_libraries(maskfile_${name} PRIVATE ${LAYER_USES} ${LAYER_LINKS})
  if(LAYER_RUNS_ONCE)
    target_compile_options(maskfile_${name} PRIVATE ${optimise_less})
    maskfile_use_precompiled(maskfile_${name} headers_of_layers_run_once)
  else()
    maskfile_use_precompiled(maskfile_${name} headers_of_layers)
  endif()
endfunction()
