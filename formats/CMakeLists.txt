maskfile_layer(USES base values recognise crypto json api LINKS PkgConfig::hwy)

# Highway compiles this file once for each instruction set by including it again. The compiler's own
# vectorising only slows its scalar stores.
set_source_files_properties(delimited/scanner.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS -fno-tree-vectorize)
