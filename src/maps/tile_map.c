#include "maps/tile_map.h"

#include <stdlib.h>

int
tile_map_allocate(struct tile_map *map, double width, double height, const char *path,
		  struct error *err)
{
	if (fmax(width, height) > LIMIT_MAP_SIDE ||
	    width * height > fmin(LIMIT_MAP_CELLS, memory_available() / 16))
		return error_set(err, "%s is %.0f by %.0f cells, which is too large to hold", path,
				 width, height);
	map->width = (int)width;
	map->height = (int)height;
	map->cells = pages_new((size_t)map->width * (size_t)map->height, 1);
	return 0;
}

static bool
is_same_kind(const struct tile_kind *a, const struct tile_kind *b)
{
	bool same = a->surface == b->surface && a->friction == b->friction &&
		    strcmp(a->name, b->name) == 0 && a->keys.count == b->keys.count;

	for (size_t i = 0; same && i < a->keys.count; i++)
		same = strcmp(a->keys.at[i], b->keys.at[i]) == 0;
	return same;
}

uint8_t
tile_kind_number(struct source *source, struct tile_kind kind)
{
	const char **keys;

	EACH (known, source->tile_kinds)
		if (is_same_kind(known, &kind))
			return (uint8_t)(known - source->tile_kinds.at + 1);
	if (source->tile_kinds.count == LIMIT_TILE_KINDS)
		return 0;
	keys = arena_new(&source->arena, kind.keys.count, sizeof(*keys));
	for (size_t i = 0; i < kind.keys.count; i++)
		keys[i] = arena_text(&source->arena, kind.keys.at[i]);
	kind.keys.at = keys;
	kind.name = arena_text(&source->arena, kind.name);
	ARRAY_PUSH(source->tile_kinds, kind);
	return (uint8_t)source->tile_kinds.count;
}

void
tile_map_release(struct tile_map *map)
{
	free(map->legend.at);
	pages_free(map->cells);
	*map = (struct tile_map){0};
}

static enum tile_role
role_at(const struct tile_map *map, int x, int y)
{
	if (map == NULL || !box_holds((struct box){0, 0, map->width, map->height}, x, y))
		return TILE_PLAIN;
	return map->legend.at[map->cells[(size_t)y * (size_t)map->width + (size_t)x]].role;
}

/* To the east and south; diagonally only where no road goes round the corner. */
static void
join_road(const struct tile_map *map, struct cell cell, const struct reading *reading)
{
	static const struct cell ways[] = {{1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {-1, 1, 0}};

	for (size_t i = 0; i < COUNT_OF(ways); i++) {
		const struct cell next = {cell.x + ways[i].x, cell.y + ways[i].y, cell.level};
		const struct vec ends[] = {cell_centre(cell), cell_centre(next)};

		if (role_at(map, next.x, next.y) == TILE_ROAD &&
		    (i < 2 || (role_at(map, next.x, cell.y) != TILE_ROAD &&
			       role_at(map, cell.x, next.y) != TILE_ROAD)))
			roads_build(reading->roads, (struct way){.road_class = "road"},
				    (struct polyline){.at = ends, .count = 2, .level = cell.level},
				    JOIN_SHARED_POINTS, reading->raster->lattice.box);
	}
}

void
tile_map_fill(const struct tile_map *map, const struct tile_map *above, int level,
	      const struct reading *reading)
{
	struct raster *raster = reading->raster;
	const struct box box = box_overlap(raster->lattice.box,
					   (struct box){0, 0, map->width, map->height});

	for (int y = box.y0; y < box.y1; y++) {
		const uint8_t *cells = map->cells + (size_t)y * (size_t)map->width;
		node_id node = lattice_node(&raster->lattice, (struct cell){box.x0, y, level});

		for (int x = box.x0; x < box.x1; x++, node++) {
			const struct tile *tile = &map->legend.at[cells[x]];
			const struct cell cell = {x, y, level};

			raster->surface[node] = (uint8_t)tile->surface;
			if (tile->kind != 0 && raster->tiles == NULL)
				raster->tiles = pages_new(raster->lattice.count, 1);
			if (tile->kind != 0)
				raster->tiles[node] = tile->kind;
			if (tile->friction > 0)
				raster_add_layer(raster, LAYER_FRICTION)[node] = tile->friction;
			if (tile->role == TILE_ROAD && reading->roads != NULL)
				join_road(map, cell, reading);
			if (tile->role == TILE_UP && role_at(above, x, y) == TILE_DOWN &&
			    reading->links != NULL)
				ARRAY_PUSH(*reading->links, (struct link){.name = "stairs",
									  .from = cell,
									  .to = {x, y, level + 1},
									  .cost = NAN,
									  .duration = NAN});
		}
	}
}
