maskfile_layer(USES base locales prose values recognise crypto io json filter api rules config engine
               LINKS PkgConfig::utf8proc)
maskfile_embed_files(words verify::word_files verify/text/word_files.h)
