# Tests of plan/, io/, app/, view/, term/ and cli/.

tests_libsupport_a_SOURCES += tests/support/drive.c tests/support/drive.h

check_PROGRAMS += tests/io/limits_test
tests_io_limits_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/io/text_test
tests_io_text_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/io/yaml_test
tests_io_yaml_test_LDADD = $(TEST_LIBS)

if WITH_GDAL
tests_libsupport_a_SOURCES += tests/support/rasters.c tests/support/rasters.h

check_PROGRAMS += tests/io/export_test
tests_io_export_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/io/offline_test
tests_io_offline_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/io/raster_test
tests_io_raster_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/io/vector_test
tests_io_vector_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/cli/pitfalls_test
tests_cli_pitfalls_test_LDADD = $(TEST_LIBS)
endif
