maskfile_layer(USES base)
