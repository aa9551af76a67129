# Tests of base/, settings/, world/, grid/, cost/ and search/.
# Those that draw worlds at random try FELLWAY_SOAK times as many, if it is set.

check_LIBRARIES += tests/libland.a
tests_libland_a_SOURCES = tests/search/land.c tests/search/land.h \
	tests/search/reference.c tests/search/reference.h
LAND_LIBS = tests/libland.a $(TEST_LIBS)

check_PROGRAMS += tests/base/geometry_test
tests_base_geometry_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/base/memory_test
tests_base_memory_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/base/point_test
tests_base_point_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/base/quantity_test
tests_base_quantity_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/base/text_test
tests_base_text_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/base/line_test
tests_base_line_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/base/contour_test
tests_base_contour_test_LDADD = $(TEST_LIBS)

check_PROGRAMS += tests/settings/settings_test
tests_settings_settings_test_LDADD = $(LAND_LIBS)

check_PROGRAMS += tests/world/edit_test
tests_world_edit_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/world/generator_test
tests_world_generator_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/world/locate_test
tests_world_locate_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/world/raster_test
tests_world_raster_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/world/viewshed_test
tests_world_viewshed_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/world/roads_test
tests_world_roads_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/world/tags_test
tests_world_tags_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/world/cell_set_test
tests_world_cell_set_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/world/taut_string_test
tests_world_taut_string_test_LDADD = $(LAND_LIBS)

check_PROGRAMS += tests/grid/grid_test
tests_grid_grid_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/grid/components_test
tests_grid_components_test_LDADD = $(LAND_LIBS)

check_PROGRAMS += tests/cost/clock_test
tests_cost_clock_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/cost/coarse_test
tests_cost_coarse_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/cost/step_test
tests_cost_step_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/cost/symmetry_test
tests_cost_symmetry_test_LDADD = $(LAND_LIBS)

check_PROGRAMS += tests/search/alternatives_test
tests_search_alternatives_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/search/field_test
tests_search_field_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/search/query_test
tests_search_query_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/search/queue_test
tests_search_queue_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/search/timed_test
tests_search_timed_test_LDADD = $(LAND_LIBS)
check_PROGRAMS += tests/search/tour_test
tests_search_tour_test_LDADD = $(LAND_LIBS)
