maskfile_layer(USES base)
maskfile_embed_files(currencies currency_files values/currency.h)
