# Tests of plan/ and the layers above it.

tests_libsupport_a_SOURCES += tests/support/drive.c tests/support/drive.h
tests_libsupport_a_SOURCES += tests/support/console.c tests/support/console.h
HOST_LIBS = $(libfellway_la_OBJECTS) $(TEST_LIBS)
tests_library_exhaustion_test_LDFLAGS = -Wl,--wrap=calloc,--wrap=realloc
TESTS += tests/library/symbols.test
EXTRA_DIST += tests/library/symbols.test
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
check_PROGRAMS += tests/plan/angles_test
tests_plan_angles_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/io/limits_test
tests_io_limits_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/session/plan_file_test
tests_session_plan_file_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/session/recovery_test
tests_session_recovery_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/maps/text_test
tests_maps_text_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/io/yaml_test
tests_io_yaml_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/planner/keys_test
tests_planner_keys_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/screens/screens_test
tests_screens_screens_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/commands/table_test
tests_commands_table_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/planner/worker_test
tests_planner_worker_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/session/saving_test
tests_session_saving_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/planner/growth_test
tests_planner_growth_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/planner/memory_test
tests_planner_memory_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/planner/first_steps_test
tests_planner_first_steps_test_LDADD = $(TEST_LIBS)
tests_planner_memory_test_LDFLAGS = -Wl,--wrap=memory_available
check_PROGRAMS += tests/view/frame_test
tests_view_frame_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/view/map_test
tests_view_map_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/term/terminal_test
tests_term_terminal_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/term/painter_test
tests_term_painter_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/term/desk_test
tests_term_desk_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/cli/commands_test
tests_cli_commands_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/cli/serve_test
tests_cli_serve_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/library/library_test
tests_library_library_test_LDADD = $(HOST_LIBS)
check_PROGRAMS += tests/library/exhaustion_test
tests_library_exhaustion_test_LDADD = $(HOST_LIBS)

if WITH_GDAL
tests_libsupport_a_SOURCES += tests/support/rasters.c tests/support/rasters.h
tests_libsupport_a_SOURCES += tests/support/osm.c tests/support/osm.h

check_PROGRAMS += tests/export/export_test
tests_export_export_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/cli/offline_test
tests_cli_offline_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/maps/raster_test
tests_maps_raster_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/vectors/vector_test
tests_vectors_vector_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/vectors/osm_test
tests_vectors_osm_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/maps/misread_test
tests_maps_misread_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/cli/pitfalls_test
tests_cli_pitfalls_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/cost/access_test
tests_cost_access_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/plan/time_test
tests_plan_time_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/plan/itinerary_test
tests_plan_itinerary_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/library/guest_test
tests_library_guest_test_LDADD = $(HOST_LIBS)
endif
