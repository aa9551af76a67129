#include "app/stage.h"

#include "io/map.h"

enum {
	/* A map this small is read whole, so that every command sees the same lakes. */
	SMALL_MAP = 4 << 20,
	/* One this large is not held whole if it need not be. */
	LARGE_MAP = 128 << 20,
	PROGRAM_BYTES = 64 << 20,
};

#define MOST_STRIP_CELLS 1e11

int
stage_open(struct stage *stage, const struct settings *settings, int threads, struct error *err)
{
	const double began = work_now_ms();

	*stage = (struct stage){.settings = settings, .threads = threads};
	router_init(&stage->router);
	if (map_open(settings, &stage->source, err) < 0)
		return -1;
	stage->load_ms = work_now_ms() - began;
	return 0;
}

void
stage_release(struct stage *stage)
{
	router_release(&stage->router);
	world_free(stage->world);
	if (stage->source != NULL)
		stage->source->close(stage->source);
	*stage = (struct stage){0};
}

/* All that a leg from any of these cells could reach, and slopes need beyond. */
static struct box
reach_of(const struct ground *ground, struct box cells, double range)
{
	const struct box near = ground_around(ground, (struct vec){cells.x0, cells.y0}, range);
	const struct box far = ground_around(ground, (struct vec){cells.x1, cells.y1}, range);

	return box_grow(box_union(near, far), 2 * LATTICE_BORDER);
}

static int
refuse_size(const struct source *source, struct box window, double bytes, struct error *err)
{
	const double cells = box_area(window) * source->levels;
	const int side = (int)round_down_neatly(
		sqrt(fmin(memory_available() / bytes * cells, LIMIT_MAP_CELLS) / source->levels));

	return error_set(
		err,
		"%s: %d by %d cells would need %s of memory, and there is %s%s; choose a part of "
		"up to %d by %d with map.window, or set range.radius%s",
		source->name, window.x1 - window.x0, window.y1 - window.y0, label_bytes(bytes).text,
		label_bytes(memory_available()).text,
		cells > LIMIT_MAP_CELLS ? ", with a limit of 2 billion cells" : "", side, side,
		cells < MOST_STRIP_CELLS ? ", or plan on a coarse grid such as grid.size=1024"
					 : "");
}

static bool
needs_every_cell(const struct settings *settings, const struct source *source, struct box window)
{
	return grid_is_full(&settings->grid, window) || source->is_plan || source->levels > 1 ||
	       settings->roads.file != NULL || settings->roads.lines.count > 0 ||
	       settings->knowledge.known.count > 0;
}

static int
plan_reading(struct gazetteer map, struct purpose purpose, struct world_request *request,
	     bool *partial, struct error *err)
{
	const struct source *source = map.source;
	const double range = rules_range(map.settings, &source->ground);
	struct box *window = &request->window;
	double cells, bytes;

	if (locate_window(map, window, err) < 0)
		return -1;
	*partial = !isinf(range) && !box_is_empty(box_overlap(purpose.focus, *window)) &&
		   grid_is_full(&map.settings->grid, *window) &&
		   box_area(*window) > (purpose.roams ? LARGE_MAP : SMALL_MAP);
	if (*partial)
		*window = box_overlap(*window, reach_of(&source->ground, purpose.focus,
							purpose.roams ? 3 * range : range));
	cells = box_area(box_grow(*window, LATTICE_BORDER)) * source->levels;
	/* Barriers, moves and a burden, then a cost and a parent for each field. */
	bytes = PROGRAM_BYTES +
		cells * (source->bytes_a_cell + 2 + sizeof(float) + 5.0 * purpose.fields);
	request->in_strips = !needs_every_cell(map.settings, source, *window) &&
			     cells < MOST_STRIP_CELLS &&
			     (cells > LARGE_MAP || bytes > memory_available());
	if (!request->in_strips && (bytes > memory_available() || cells > LIMIT_MAP_CELLS))
		return refuse_size(source, *window, bytes, err);
	return 0;
}

/* Makes a world of a source, which need not be the stage's own, and installs both. */
static int
install(struct stage *stage, struct source *source, const struct settings *settings,
	struct purpose purpose, struct error *err)
{
	const double began = work_now_ms();
	struct world_request request = {.threads = stage->threads, .progress = stage->progress};
	struct world *world = NULL;
	bool partial;

	if (plan_reading((struct gazetteer){source, settings}, purpose, &request, &partial, err) <
		    0 ||
	    world_load(source, settings, request, &world, err) < 0 ||
	    features_locate(&world->features, source, settings, err) < 0) {
		world_free(world);
		return -1;
	}
	router_reset(&stage->router, world, settings);
	world_free(stage->world);
	if (source != stage->source)
		stage->source->close(stage->source);
	stage->source = source;
	stage->settings = settings;
	stage->world = world;
	stage->purpose = purpose;
	stage->partial = partial;
	stage->loads++;
	stage->load_ms += work_now_ms() - began;
	return 0;
}

int
stage_load(struct stage *stage, struct purpose purpose, struct error *err)
{
	return install(stage, stage->source, stage->settings, purpose, err);
}

int
stage_cover(struct stage *stage, struct cell cell, struct error *err)
{
	const struct ground *ground = &stage->source->ground;
	struct purpose purpose = stage->purpose;
	struct box whole;

	if (!stage->partial)
		return 0;
	if (locate_window(stage_gazetteer(stage), &whole, err) < 0)
		return -1;
	purpose.focus = box_spanning(cell, cell);
	if (!box_holds(whole, cell.x, cell.y) ||
	    box_covers(stage->world->raster.lattice.box,
		       box_overlap(whole, reach_of(ground, purpose.focus,
						   rules_range(stage->settings, ground)))))
		return 0;
	return stage_load(stage, purpose, err);
}

static bool
differ_in_any(const struct settings *a, const struct settings *b, const char *const *keys)
{
	for (; *keys != NULL; keys++)
		if (settings_differ(a, b, *keys))
			return true;
	return false;
}

static int
reopen(struct stage *stage, const struct settings *settings, struct error *err)
{
	struct source *source;

	if (map_open(settings, &source, err) < 0)
		return -1;
	if (install(stage, source, settings, stage->purpose, err) == 0)
		return 0;
	source->close(source);
	return -1;
}

int
stage_change(struct stage *stage, const struct settings *settings, struct error *err)
{
	static const char *const reading[] = {"range", "skills", "grid", NULL};
	static const char *const placing[] = {"places",		"zones",	   "links",
					      "risk.overrides", "journey.windows", NULL};
	static const char *const costing[] = {"grid",	   "cost",   "bias", "skills",	"traits",
					      "knowledge", "mode",   "risk", "journey", "weather",
					      "roads",	   "define", NULL};
	const struct settings *old = stage->settings;
	const bool placed = differ_in_any(old, settings, placing);
	struct features features;

	if (map_settings_differ(old, settings) ||
	    ((stage->partial || !world_is_resident(stage->world)) &&
	     differ_in_any(old, settings, reading)))
		return reopen(stage, settings, err);
	if (placed && features_locate(&features, stage->source, settings, err) < 0) {
		features_release(&features);
		return -1;
	}
	if (placed || differ_in_any(old, settings, costing))
		router_reset(&stage->router, stage->world, settings);
	else
		router_keep(&stage->router, settings);
	if (placed) {
		features_release(&stage->world->features);
		stage->world->features = features;
	}
	stage->settings = settings;
	return 0;
}
