maskfile_layer(USES base locales prose values recognise crypto json filter api LINKS PkgConfig::hwy)

# Highway compiles this file once for each instruction set by including it again.
set_source_files_properties(permuting/digit_shuffle.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

maskfile_embed_files(lists algorithms::lists::files algorithms/lists/builtin_lists.h)
