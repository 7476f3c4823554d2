maskfile_unit_tests(OpenSSL::Crypto PkgConfig::hwy)
