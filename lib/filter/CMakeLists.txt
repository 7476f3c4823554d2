maskfile_layer(USES base values LINKS PkgConfig::re2)
