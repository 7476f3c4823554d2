find_package(Iconv REQUIRED)
maskfile_layer(USES base LINKS Iconv::Iconv PkgConfig::isal PkgConfig::zstd)
