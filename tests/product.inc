# Tests of plan/, io/, app/, view/, term/ and cli/.

tests_libsupport_a_SOURCES += tests/support/drive.c tests/support/drive.h
tests_libsupport_a_SOURCES += tests/support/console.c tests/support/console.h
EXTRA_DIST += tests/fixtures/format-1.yaml tests/fixtures/harbour.txt
EXTRA_DIST += tests/fixtures/glen.osm tests/fixtures/glen.osm.pbf tests/fixtures/glen-plain.osm.pbf

check_PROGRAMS += tests/plan/plan_test
tests_plan_plan_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/plan/unit_test
tests_plan_unit_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/plan/windows_test
tests_plan_windows_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/plan/history_test
tests_plan_history_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/io/limits_test
tests_io_limits_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/io/plan_file_test
tests_io_plan_file_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/io/recovery_test
tests_io_recovery_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/io/text_test
tests_io_text_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/io/yaml_test
tests_io_yaml_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/app/keys_test
tests_app_keys_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/app/screens_test
tests_app_screens_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/app/table_test
tests_app_table_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/app/worker_test
tests_app_worker_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/app/saving_test
tests_app_saving_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/app/growth_test
tests_app_growth_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/app/memory_test
tests_app_memory_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/app/first_steps_test
tests_app_first_steps_test_LDADD = $(TEST_LIBS)
tests_app_memory_test_LDFLAGS = -Wl,--wrap=memory_available
check_PROGRAMS += tests/view/frame_test
tests_view_frame_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/view/map_test
tests_view_map_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/term/terminal_test
tests_term_terminal_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/term/painter_test
tests_term_painter_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/cli/commands_test
tests_cli_commands_test_LDADD = $(TEST_LIBS)

if WITH_GDAL
tests_libsupport_a_SOURCES += tests/support/rasters.c tests/support/rasters.h
tests_libsupport_a_SOURCES += tests/support/osm.c tests/support/osm.h

check_PROGRAMS += tests/io/export_test
tests_io_export_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/io/offline_test
tests_io_offline_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/io/raster_test
tests_io_raster_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/io/vector_test
tests_io_vector_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/io/osm_test
tests_io_osm_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/io/misread_test
tests_io_misread_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/cli/pitfalls_test
tests_cli_pitfalls_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/cost/access_test
tests_cost_access_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/plan/time_test
tests_plan_time_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/plan/itinerary_test
tests_plan_itinerary_test_LDADD = $(TEST_LIBS)
endif
