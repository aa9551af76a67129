# The sources, a folder at a time, lowest layer first.

libcore_la_SOURCES =
libfellway_la_SOURCES =
libprogram_a_SOURCES =

libcore_la_SOURCES += \
	src/base/arena.c src/base/arena.h src/base/contour.c src/base/contour.h src/base/crew.c \
	src/base/crew.h src/base/error.c src/base/error.h src/base/fold.c src/base/geometry.c \
	src/base/geometry.h src/base/hash.c src/base/hash.h src/base/lanes.h src/base/limits.h \
	src/base/line.c src/base/line.h src/base/memory.c src/base/memory.h \
	src/base/memory_check.c src/base/memory_limit.c src/base/path.c src/base/path.h \
	src/base/point.c src/base/point.h src/base/quantity.c src/base/quantity.h \
	src/base/random.h src/base/stay.c src/base/stay.h src/base/sun.c src/base/sun.h \
	src/base/text.c src/base/text.h src/base/utm.c src/base/utm.h src/base/work.c \
	src/base/work.h

libcore_la_SOURCES += \
	src/settings/decode.c src/settings/outdate.c src/settings/rows.h src/settings/schema.c \
	src/settings/schema.h src/settings/settings.c src/settings/settings.h \
	src/settings/table.c src/settings/value.c src/settings/value.h

libcore_la_SOURCES += \
	src/world/atlas.c src/world/atlas.h src/world/atlas_lay.c src/world/atlas_places.c \
	src/world/cell_set.c src/world/cell_set.h src/world/edit.c src/world/features.c \
	src/world/features.h src/world/generator.c src/world/generator.h src/world/georef.c \
	src/world/georef.h src/world/lattice.h src/world/locate.c src/world/locate.h \
	src/world/noise.c src/world/noise.h src/world/obstacles.c src/world/obstacles.h \
	src/world/pyramid.c src/world/pyramid.h src/world/raster.c src/world/raster.h \
	src/world/road_heights.c src/world/roads.c src/world/roads.h src/world/source.c \
	src/world/source.h src/world/tags.c src/world/tags.h src/world/taut_string.c \
	src/world/taut_string.h src/world/tile_kind.h src/world/viewshed.c src/world/viewshed.h \
	src/world/waters.c src/world/waters.h src/world/weather.c src/world/weather.h \
	src/world/world.c src/world/world.h

libcore_la_SOURCES += \
	src/grid/components.c src/grid/components.h src/grid/coverage.c src/grid/coverage.h \
	src/grid/grid.c src/grid/grid.h

libcore_la_SOURCES += \
	src/cost/access.c src/cost/access.h src/cost/arc_lists.c src/cost/arc_steps.c \
	src/cost/arcs.c src/cost/arcs.h src/cost/chord.c src/cost/chord.h src/cost/clock.c \
	src/cost/clock.h src/cost/closure_labels.c src/cost/closure_labels.h src/cost/coarse.c \
	src/cost/coarse.h src/cost/coarse_build.c src/cost/edge_batch.c src/cost/footing.c \
	src/cost/footing.h src/cost/footprint.c src/cost/formula.h src/cost/graph.c \
	src/cost/graph.h src/cost/graph_parts.h src/cost/neighbours.c src/cost/nodes.c \
	src/cost/passability.c src/cost/passability.h src/cost/risk.c src/cost/risk.h \
	src/cost/risk_modifiers.c src/cost/rules.c src/cost/rules.h src/cost/segment.c \
	src/cost/step.c src/cost/step.h src/cost/step_cells.c src/cost/step_cells.h \
	src/cost/strides.h src/cost/strides_around.h src/cost/tally.c src/cost/tally.h \
	src/cost/terms.c src/cost/terms.h src/cost/unused.c

libcore_la_SOURCES += \
	src/search/alternatives.c src/search/alternatives.h src/search/bit_map.c \
	src/search/bit_map.h src/search/bounds.c src/search/bounds.h src/search/edge_cache.c \
	src/search/edge_cache.h src/search/field.c src/search/field.h src/search/heap.h \
	src/search/heuristic.c src/search/heuristic.h src/search/jump.c src/search/jump.h \
	src/search/kernel.c src/search/landmarks.c src/search/landmarks.h src/search/mend.c \
	src/search/node_path.c src/search/node_path.h src/search/offers.c src/search/parents.c \
	src/search/query.c src/search/query.h src/search/queue.c src/search/queue.h \
	src/search/regions.c src/search/regions.h src/search/shorten_free_runs.c \
	src/search/shorten_free_runs.h src/search/straighten.c src/search/straighten.h \
	src/search/subgoals.c src/search/subgoals.h src/search/tile_kernel.c \
	src/search/tile_kernel.h src/search/tiles.c src/search/tiles.h src/search/time_labels.c \
	src/search/time_labels.h src/search/timed.c src/search/timed.h src/search/timed_field.c \
	src/search/timed_field.h src/search/tour.c src/search/tour.h

libcore_la_SOURCES += \
	src/plan/attempt.c src/plan/attempt.h src/plan/bands.c src/plan/bands.h \
	src/plan/budget.c src/plan/budget.h src/plan/corridor.c src/plan/corridor.h \
	src/plan/cost_surface.c src/plan/cost_surface.h src/plan/cut_off.c src/plan/cut_off.h \
	src/plan/days.c src/plan/days.h src/plan/document.c src/plan/document.h \
	src/plan/field_trees.c src/plan/field_trees.h src/plan/follow.c src/plan/graph_cache.c \
	src/plan/graph_cache.h src/plan/history.c src/plan/history.h src/plan/itinerary.c \
	src/plan/itinerary.h src/plan/legs.c src/plan/matrix.c src/plan/matrix.h \
	src/plan/network.h src/plan/plan.c src/plan/plan.h src/plan/price.c src/plan/race.c \
	src/plan/race.h src/plan/reorder.c src/plan/route.c src/plan/route.h \
	src/plan/route_find.c src/plan/route_request.c src/plan/route_request.h \
	src/plan/site_routes.c src/plan/site_routes.h src/plan/stop.c src/plan/stop.h \
	src/plan/stop_roads.c src/plan/stretches.c src/plan/stretches.h src/plan/track.c \
	src/plan/track.h src/plan/unit.c src/plan/unit.h src/plan/warnings.c src/plan/warnings.h

libcore_la_SOURCES += \
	src/io/builtin.h src/io/config.c src/io/config.h src/io/crs.h src/io/delimited.c \
	src/io/delimited.h src/io/expression.c src/io/expression.h src/io/file.c src/io/file.h \
	src/io/gdal_leave.h src/io/library.c src/io/library.h src/io/output.c src/io/output.h \
	src/io/without_gdal.h src/io/xml.c src/io/xml.h src/io/yaml.h src/io/yaml_read.c \
	src/io/yaml_write.c

libcore_la_SOURCES += \
	src/rasters/image.h src/rasters/raster_write.c

libcore_la_SOURCES += \
	src/vectors/osm_store.h src/vectors/osm_stream.h src/vectors/point_file.c \
	src/vectors/point_table.c src/vectors/point_table.h src/vectors/query_line.c \
	src/vectors/query_line.h src/vectors/vector.h

libcore_la_SOURCES += \
	src/maps/arrays.c src/maps/arrays.h src/maps/map_folder.c src/maps/map_layers.c \
	src/maps/map_parts.c src/maps/map_parts.h src/maps/map_raster.c src/maps/map_tiles.c \
	src/maps/number_grid.c src/maps/number_grid.h src/maps/open.c src/maps/open.h \
	src/maps/term_formula.c src/maps/term_formula.h src/maps/term_layers.c \
	src/maps/term_layers.h src/maps/text_map.c src/maps/text_map.h src/maps/tile_csv.c \
	src/maps/tile_map.c src/maps/tile_map.h src/maps/tile_stack.c src/maps/tile_stack.h \
	src/maps/tiled.c src/maps/tiled_data.c src/maps/tiled_file.c src/maps/tiled_file.h \
	src/maps/tiled_parts.h src/maps/tiled_places.c src/maps/tiled_tilesets.c

libcore_la_SOURCES += \
	src/engine/demand.c src/engine/map.c src/engine/map.h src/engine/parts.h \
	src/engine/preview.c src/engine/preview.h src/engine/replay.c src/engine/replay.h \
	src/engine/router.c src/engine/router.h src/engine/tactics.c src/engine/tactics.h

libfellway_la_SOURCES += \
	src/library/call.c src/library/change.c src/library/handles.h src/library/open.c \
	src/library/query.c src/library/route.c

libprogram_a_SOURCES += \
	src/scene/begin.c src/scene/cover.c src/scene/ground.c src/scene/isochrones.c \
	src/scene/labels.c src/scene/legend.c src/scene/looks.c src/scene/looks.h \
	src/scene/map_lines.c src/scene/map_marks.c src/scene/moves.c src/scene/overlay.c \
	src/scene/overlay.h src/scene/relief.c src/scene/routes.c src/scene/scene.c \
	src/scene/scene.h src/scene/viewport.c src/scene/viewport.h

libprogram_a_SOURCES += \
	src/export/card.c src/export/card.h src/export/card_text.c src/export/export.c \
	src/export/export.h src/export/formats.c src/export/formats.h src/export/json.c \
	src/export/json.h src/export/report.c src/export/report.h src/export/report_map.c \
	src/export/surface.c src/export/surface.h

libprogram_a_SOURCES += \
	src/session/file_use.c src/session/file_use.h src/session/opening.c \
	src/session/path_codec.c src/session/path_codec.h src/session/plan_file.h \
	src/session/plan_read.c src/session/plan_write.c src/session/recovery.c \
	src/session/recovery.h src/session/session.c src/session/session.h

libprogram_a_SOURCES += \
	src/view/canvas.c src/view/canvas.h src/view/chart.c src/view/chart.h src/view/column.c \
	src/view/column.h src/view/comparison.c src/view/departures.c src/view/map.c \
	src/view/map.h src/view/map_cursor.c src/view/map_ground.c src/view/map_legend.c \
	src/view/map_lines.c src/view/palette.c src/view/profile.c

libprogram_a_SOURCES += \
	src/planner/autosave.c src/planner/autosave.h src/planner/bindings.c src/planner/call.c \
	src/planner/call.h src/planner/change.c src/planner/change.h src/planner/command.h \
	src/planner/complete.c src/planner/dispatch.c src/planner/dispatch.h \
	src/planner/editing.c src/planner/editing.h src/planner/framing.c src/planner/framing.h \
	src/planner/job.c src/planner/job.h src/planner/keys.c src/planner/keys.h \
	src/planner/life.c src/planner/life.h src/planner/planner.c src/planner/planner.h \
	src/planner/play.c src/planner/play.h src/planner/previewing.c src/planner/previewing.h \
	src/planner/prompt.c src/planner/prompt.h src/planner/schedule.c src/planner/schedule.h \
	src/planner/screen.c src/planner/screen.h src/planner/worker.c src/planner/worker.h

libprogram_a_SOURCES += \
	src/screens/bars.c src/screens/build.c src/screens/compare.c src/screens/frame.c \
	src/screens/frame.h src/screens/inspect.c src/screens/map_scene.c \
	src/screens/map_screens.c src/screens/pager.c src/screens/panel.c \
	src/screens/plan_profile.c src/screens/popup.c src/screens/screens.h src/screens/sweep.c \
	src/screens/tune.c src/screens/tuning_rows.c src/screens/tuning_rows.h \
	src/screens/tuning_turns.c src/screens/watch.c

libprogram_a_SOURCES += \
	src/commands/answers.c src/commands/clock.c src/commands/field.c src/commands/file.c \
	src/commands/find.c src/commands/first.c src/commands/handlers.h src/commands/help.c \
	src/commands/import.c src/commands/open.c src/commands/plan.c src/commands/replan.c \
	src/commands/report.c src/commands/screen.c src/commands/settings.c src/commands/table.c \
	src/commands/table.h src/commands/unit.c src/commands/view.c src/commands/waypoint.c \
	src/commands/world.c

libprogram_a_SOURCES += \
	src/term/desk.c src/term/desk.h src/term/events.c src/term/events.h src/term/loop.c \
	src/term/loop.h src/term/painter.c src/term/painter.h src/term/terminal.c \
	src/term/terminal.h

libprogram_a_SOURCES += \
	src/cli/batch.c src/cli/cli.c src/cli/cli.h src/cli/confine.h src/cli/field.c \
	src/cli/first.c src/cli/info.c src/cli/matrix.c src/cli/meter.c src/cli/meter.h \
	src/cli/options.c src/cli/options.h src/cli/render.c src/cli/resume.c src/cli/route.c \
	src/cli/script.c src/cli/shared.c

if WITH_GDAL
libcore_la_SOURCES += \
	src/io/crs.c src/io/gdal.c src/io/gdal.h src/io/gdal_open.c \
	src/rasters/ascii_grid.c \
	src/rasters/image_open.c src/rasters/image_parts.h src/rasters/image_read.c \
	src/rasters/image_tiles.c src/rasters/image_write.c src/vectors/atlas_file.c \
	src/vectors/gpx_check.c src/vectors/osm_extract.c src/vectors/osm_pbf.c \
	src/vectors/osm_store.c src/vectors/osm_xml.c src/vectors/point_layers.c \
	src/vectors/shapes.c src/vectors/shapes.h src/vectors/vector.c
libprogram_a_SOURCES += \
	src/export/cairo.c src/export/cairo.h src/export/card_pdf.c src/export/features.c \
	src/export/gpx.c src/export/picture.c src/export/picture.h src/export/picture_map.c \
	src/export/picture_margins.c src/export/steps_csv.c src/export/writer.c \
	src/export/writer.h src/cli/confine.c
else
libcore_la_SOURCES += \
	src/io/without_gdal.c src/rasters/without_gdal.c src/vectors/without_gdal.c
libprogram_a_SOURCES += \
	src/export/without_gdal.c src/cli/without_gdal.c
endif
