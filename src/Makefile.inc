# The sources of libfellway.a, a folder at a time, lowest layer first.

libfellway_a_SOURCES =

libfellway_a_SOURCES += \
	src/base/arena.c src/base/arena.h src/base/contour.c \
	src/base/contour.h src/base/error.c src/base/error.h src/base/fold.c \
	src/base/geometry.c src/base/geometry.h src/base/hash.c \
	src/base/hash.h src/base/lanes.h src/base/limits.h src/base/line.c \
	src/base/line.h src/base/memory.c src/base/memory.h \
	src/base/memory_limit.c src/base/path.c src/base/path.h \
	src/base/point.c src/base/point.h src/base/quantity.c \
	src/base/quantity.h src/base/random.h src/base/text.c src/base/text.h \
	src/base/work.c src/base/work.h

libfellway_a_SOURCES += \
	src/settings/decode.c src/settings/rows.h src/settings/schema.c \
	src/settings/schema.h src/settings/settings.c src/settings/settings.h \
	src/settings/table.c src/settings/value.c src/settings/value.h

libfellway_a_SOURCES += \
	src/world/atlas.c src/world/atlas.h src/world/atlas_lay.c \
	src/world/atlas_places.c src/world/cell_set.c src/world/cell_set.h \
	src/world/edit.c src/world/features.c src/world/features.h \
	src/world/generator.c src/world/generator.h src/world/georef.c \
	src/world/georef.h src/world/lattice.h src/world/locate.c \
	src/world/locate.h src/world/noise.c src/world/noise.h \
	src/world/obstacles.c src/world/obstacles.h src/world/pyramid.c \
	src/world/pyramid.h src/world/raster.c src/world/raster.h \
	src/world/road_heights.c src/world/roads.c src/world/roads.h \
	src/world/source.h src/world/tags.c src/world/tags.h \
	src/world/taut_string.c src/world/taut_string.h src/world/waters.c \
	src/world/waters.h src/world/weather.c src/world/weather.h \
	src/world/world.c src/world/world.h

libfellway_a_SOURCES += \
	src/grid/components.c src/grid/components.h src/grid/coverage.c \
	src/grid/coverage.h src/grid/grid.c src/grid/grid.h

libfellway_a_SOURCES += \
	src/cost/access.c src/cost/access.h src/cost/arc_lists.c \
	src/cost/arc_steps.c src/cost/arcs.c src/cost/arcs.h src/cost/clock.c \
	src/cost/clock.h src/cost/closure_labels.c src/cost/closure_labels.h \
	src/cost/coarse.c src/cost/coarse.h src/cost/coarse_build.c \
	src/cost/edge_batch.c src/cost/footing.c src/cost/footing.h \
	src/cost/footprint.c src/cost/formula.h src/cost/graph.c \
	src/cost/graph.h src/cost/nodes.c src/cost/passability.c \
	src/cost/passability.h src/cost/risk.c src/cost/risk.h \
	src/cost/risk_modifiers.c src/cost/rules.c src/cost/rules.h \
	src/cost/segment.c src/cost/step.c src/cost/step.h \
	src/cost/step_cells.c src/cost/step_cells.h src/cost/strides.h \
	src/cost/tally.c src/cost/tally.h src/cost/terms.c src/cost/terms.h \
	src/cost/unused.c

libfellway_a_SOURCES += \
	src/search/alternatives.c src/search/alternatives.h \
	src/search/bounds.c src/search/bounds.h src/search/edge_cache.c \
	src/search/edge_cache.h src/search/field.c src/search/field.h \
	src/search/heap.h src/search/heuristic.c src/search/heuristic.h \
	src/search/jump.c src/search/jump.h src/search/kernel.c \
	src/search/landmarks.c src/search/landmarks.h src/search/node_path.c \
	src/search/node_path.h src/search/query.c src/search/query.h \
	src/search/queue.c src/search/queue.h src/search/regions.c \
	src/search/regions.h src/search/shorten_free_runs.c \
	src/search/shorten_free_runs.h src/search/time_labels.c \
	src/search/time_labels.h src/search/timed.c src/search/timed.h \
	src/search/tour.c src/search/tour.h

libfellway_a_SOURCES += \
	src/plan/cost_surface.c src/plan/cost_surface.h src/plan/cut_off.c \
	src/plan/cut_off.h src/plan/document.c src/plan/document.h \
	src/plan/follow.c src/plan/history.c src/plan/history.h \
	src/plan/itinerary.c src/plan/itinerary.h src/plan/legs.c \
	src/plan/matrix.c src/plan/plan.c src/plan/plan.h src/plan/price.c \
	src/plan/reorder.c src/plan/route.c src/plan/route.h \
	src/plan/route_request.c src/plan/route_request.h src/plan/router.c \
	src/plan/router.h src/plan/stop.c src/plan/stop.h \
	src/plan/stop_roads.c src/plan/stretches.c src/plan/stretches.h \
	src/plan/track.c src/plan/track.h src/plan/unit.c src/plan/unit.h \
	src/plan/warnings.c src/plan/warnings.h

libfellway_a_SOURCES += \
	src/scene/cover.c src/scene/ground.c src/scene/isochrones.c \
	src/scene/labels.c src/scene/legend.c src/scene/looks.c \
	src/scene/looks.h src/scene/map_lines.c src/scene/map_marks.c \
	src/scene/overlay.c src/scene/overlay.h src/scene/relief.c \
	src/scene/routes.c src/scene/scene.c src/scene/scene.h \
	src/scene/viewport.c src/scene/viewport.h

libfellway_a_SOURCES += \
	src/io/builtin.h src/io/config.c src/io/config.h src/io/crs.h \
	src/io/export.h src/io/file.c src/io/file.h src/io/image.h \
	src/io/json.c src/io/json.h src/io/map.c src/io/map.h \
	src/io/map_folder.c src/io/map_layers.c src/io/map_parts.h \
	src/io/map_raster.c src/io/osm_store.h src/io/osm_stream.h \
	src/io/output.c src/io/output.h src/io/path_codec.c \
	src/io/path_codec.h src/io/plan_file.h src/io/plan_read.c \
	src/io/plan_write.c src/io/point_table.c src/io/point_table.h \
	src/io/query_line.c src/io/query_line.h src/io/recovery.c \
	src/io/recovery.h src/io/text_map.c src/io/text_map.h src/io/vector.h \
	src/io/yaml.h src/io/yaml_read.c src/io/yaml_write.c

libfellway_a_SOURCES += \
	src/view/canvas.c src/view/canvas.h src/view/chart.c src/view/chart.h \
	src/view/column.c src/view/column.h src/view/comparison.c \
	src/view/departures.c src/view/map.c src/view/map.h \
	src/view/map_ground.c src/view/map_legend.c src/view/map_lines.c \
	src/view/palette.c src/view/profile.c

libfellway_a_SOURCES += \
	src/app/autosave.c src/app/bindings.c src/app/cmd_clock.c \
	src/app/cmd_file.c src/app/cmd_open.c src/app/cmd_plan.c \
	src/app/cmd_replan.c src/app/cmd_report.c src/app/cmd_screen.c \
	src/app/cmd_settings.c src/app/cmd_unit.c src/app/cmd_view.c \
	src/app/cmd_waypoint.c src/app/cmd_world.c src/app/command.h \
	src/app/commands.c src/app/complete.c src/app/dispatch.c \
	src/app/file_use.c src/app/file_use.h src/app/framing.c src/app/keys.c \
	src/app/keys.h src/app/loaded_map.c src/app/loaded_map.h \
	src/app/opening.c src/app/planner.c src/app/planner.h \
	src/app/preview.c src/app/preview.h src/app/prompt.c src/app/prompt.h \
	src/app/report.c src/app/report.h src/app/report_map.c \
	src/app/schedule.c src/app/screen.c src/app/screen.h src/app/session.c \
	src/app/session.h src/app/tactics.c src/app/tactics.h src/app/worker.c \
	src/app/worker.h

libfellway_a_SOURCES += \
	src/screens/bars.c src/screens/build.c src/screens/compare.c \
	src/screens/frame.c src/screens/frame.h src/screens/help.c \
	src/screens/inspect.c src/screens/map_scene.c \
	src/screens/map_screens.c src/screens/pager.c src/screens/panel.c \
	src/screens/plan_profile.c src/screens/popup.c src/screens/screens.h \
	src/screens/sweep.c src/screens/tune.c src/screens/tuning_rows.c \
	src/screens/tuning_rows.h src/screens/tuning_turns.c \
	src/screens/watch.c

libfellway_a_SOURCES += \
	src/term/events.c src/term/events.h src/term/loop.c src/term/loop.h \
	src/term/painter.c src/term/painter.h src/term/terminal.c \
	src/term/terminal.h

libfellway_a_SOURCES += \
	src/cli/batch.c src/cli/cli.c src/cli/cli.h src/cli/field.c \
	src/cli/matrix.c src/cli/meter.c src/cli/meter.h src/cli/options.c \
	src/cli/options.h src/cli/resume.c src/cli/route.c src/cli/script.c

if WITH_GDAL
libfellway_a_SOURCES += \
	src/io/ascii_grid.c src/io/atlas_file.c src/io/cairo.c src/io/cairo.h \
	src/io/crs.c src/io/export.c src/io/gdal.c src/io/gdal.h \
	src/io/gdal_open.c src/io/gpx_check.c src/io/image_open.c \
	src/io/image_parts.h src/io/image_read.c src/io/image_tiles.c \
	src/io/image_write.c src/io/library.c src/io/library.h \
	src/io/offline.c src/io/offline.h src/io/osm_extract.c \
	src/io/osm_pbf.c src/io/osm_store.c src/io/osm_xml.c src/io/picture.c \
	src/io/picture.h src/io/picture_map.c src/io/picture_margins.c \
	src/io/point_file.c src/io/shapes.c src/io/shapes.h src/io/vector.c \
	src/io/xml.c src/io/xml.h
else
libfellway_a_SOURCES += src/io/without_gdal.c
endif
