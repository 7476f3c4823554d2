maskfile_unit_tests(PkgConfig::utf8proc)
