maskfile_unit_tests()
# The naive twin reads millions of bytes.
target_compile_options(formats_test PRIVATE -O1)
