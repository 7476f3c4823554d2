maskfile_layer(USES base locales prose values recognise crypto io json filter api rules config engine
               LINKS PkgConfig::utf8proc)
maskfile_embed_files(words verify::word_files verify/text/word_files.h)

# g++ stops inlining once a large unit has grown by 40%, and then calls a function to compare one byte.
target_compile_options(maskfile_verify PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=300>)
