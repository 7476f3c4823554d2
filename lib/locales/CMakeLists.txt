maskfile_layer(USES base)
maskfile_embed_files(lists builtin_locale_files locales/builtin_files.h)
