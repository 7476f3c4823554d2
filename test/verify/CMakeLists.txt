maskfile_unit_tests()
