#include "maps/term_formula.h"

#include <stdlib.h>

#include "io/expression.h"
#include "maps/map_parts.h"

enum { SPAN = 512, SHARED_CELLS = 1 << 15 };

/* The variables: first the layers, as enum layer numbers them; then these; then the term's own. */
enum {
	ASPECT = LAYER_FILE_COUNT,
	COLUMN,
	ROW,
	FIRST_OWN,
	VARIABLES = FIRST_OWN + LIMIT_TERM_LAYERS
};

/* One thread's. */
struct evaluator {
	struct expression *expression;
	int count; /* of the variables in use */
	int used[VARIABLES];
	double values[VARIABLES];
};

struct evaluation {
	const struct formula_job *job;
	struct evaluator *evaluators;
};

/* NULL for a number that none has. */
static const char *
variable_name(const struct term_settings *term, int variable)
{
	static const char *const others[] = {"aspect", "column", "row"};

	if (variable < FIRST_OWN)
		return variable < ASPECT ? layer_names[variable] : others[variable - ASPECT];
	return (size_t)(variable - FIRST_OWN) < term->layers.count
		       ? term->layers.at[variable - FIRST_OWN].entry.name
		       : NULL;
}

static bool
is_hidden(const struct term_settings *term, int variable)
{
	EACH (layer, term->layers)
		if (variable < FIRST_OWN &&
		    strcmp(layer->entry.name, variable_name(term, variable)) == 0)
			return true;
	return false;
}

/* Those that the formula names come first, in the order of used. */
static int
evaluator_init(struct evaluator *evaluator, const struct term_settings *term, struct error *err)
{
	const char *names[VARIABLES];
	size_t count = 0;

	for (int pass = 0; pass < 2; pass++) {
		for (int variable = 0; variable < VARIABLES; variable++) {
			const char *name = variable_name(term, variable);

			if (name == NULL || is_hidden(term, variable) ||
			    expression_names(term->formula, name) != (pass == 0))
				continue;
			evaluator->used[count] = variable;
			evaluator->count += pass == 0;
			names[count++] = name;
		}
	}
	return expression_compile(term->formula,
				  (struct variables){names, evaluator->values, count},
				  &evaluator->expression, err);
}

bool
formula_follows_edits(const struct term_settings *term)
{
	static const enum layer changing[] = {LAYER_FRICTION, LAYER_KNOWLEDGE, LAYER_OPEN_WATER,
					      LAYER_BLOCKED};

	for (size_t i = 0; i < COUNT_OF(changing); i++)
		if (expression_names(term->formula, layer_names[changing[i]]))
			return true;
	return false;
}

static int
read_input(struct world *world, const struct layer_settings *settings, float **values,
	   struct progress *progress, struct error *err)
{
	struct map_parts *map = (struct map_parts *)world->source;
	/* It is no part of the map, whose files tell a saved plan if that has changed. */
	const size_t files = map->source.files.count;
	struct raster raster = {.lattice = world->raster.lattice, .surface = world->raster.surface};
	struct layer_source source;
	int rc = map_open_layer(map, settings, &source, err);

	if (rc == 0)
		rc = map_read_layer(
			map, &source, LAYER_TERM,
			&(struct reading){&raster, .threads = world->threads, .progress = progress},
			err);
	if (rc == 0 && raster.uncovered[LAYER_TERM] > 0)
		source_assume(world->source, "%s is 0 where its file has no data",
			      settings->entry.name);
	map_close_layer(&source);
	map->source.files.count = files;
	*values = raster.layers[LAYER_TERM];
	return rc;
}

int
formula_inputs_read(struct formula_inputs *inputs, const struct term_settings *term,
		    struct world *world, struct progress *progress, struct error *err)
{
	struct evaluator trial = {0};

	EACH (layer, term->layers)
		if (!expression_can_name(layer->entry.name))
			return error_set(err,
					 "a formula cannot call a layer \"%.*s\"; use letters, "
					 "digits and _, "
					 "and no function's name",
					 CLIPPED(layer->entry.name, 60));
	if (evaluator_init(&trial, term, err) < 0)
		return -1;
	expression_free(trial.expression);
	EACH (layer, term->layers)
		if (expression_names(term->formula, layer->entry.name) &&
		    read_input(world, layer, &inputs->layers[layer - term->layers.at], progress,
			       err) < 0)
			return -1;
	return 0;
}

void
formula_inputs_release(struct formula_inputs *inputs)
{
	for (int i = 0; i < LIMIT_TERM_LAYERS; i++)
		pages_free(inputs->layers[i]);
	*inputs = (struct formula_inputs){{NULL}};
}

static float
value_of(const struct raster *raster, int variable, struct cell cell, node_id node)
{
	if (variable == COLUMN || variable == ROW)
		return (float)(variable == COLUMN ? cell.x : cell.y);
	if (variable == LAYER_OPEN_WATER)
		return surface_is_water(raster->surface[node]);
	return variable == LAYER_BLOCKED ? raster->surface[node] == SURFACE_WALL
					 : layer_default(variable);
}

/* Those of some cells in a row: in room, unless they are held somewhere already. */
static const float *
values_of(const struct formula_job *job, int variable, struct cell first, int count, float *room)
{
	const struct raster *raster = &job->world->raster;
	const node_id node = lattice_node(&raster->lattice, first);

	if (variable >= FIRST_OWN)
		return job->inputs->layers[variable - FIRST_OWN] + node;
	if (variable < LAYER_COUNT && raster->layers[variable] != NULL)
		return raster->layers[variable] + node;
	if (variable == LAYER_SLOPE || variable == ASPECT)
		(variable == ASPECT ? raster_aspects : raster_slopes)(raster, job->world->georef,
								      first, count, room);
	else
		for (int i = 0; i < count; i++)
			room[i] = value_of(raster, variable, (struct cell){first.x + i, first.y, 0},
					   node + (node_id)i);
	return room;
}

static void
evaluate_span(const struct formula_job *job, struct evaluator *evaluator, struct cell first,
	      int count)
{
	const node_id node = lattice_node(&job->world->raster.lattice, first);
	const uint8_t *surface = job->world->raster.surface + node;
	float room[VARIABLES][SPAN + LANE_COUNT], last = NAN;
	const int used = evaluator->count;
	const float *rows[VARIABLES];

	for (int v = 0; v < used; v++)
		rows[v] = values_of(job, evaluator->used[v], first, count, room[v]);
	for (int i = 0; i < count; i++) {
		bool differs = isnan(last);

		if (surface[i] == SURFACE_VOID)
			continue;
		for (int v = 0; v < used; v++) {
			differs |= evaluator->values[v] != rows[v][i];
			evaluator->values[v] = rows[v][i];
		}
		if (differs)
			last = (float)expression_value(evaluator->expression);
		job->values[node + (node_id)i] = last;
	}
}

static void
evaluate_row(void *context, size_t row, int thread)
{
	const struct evaluation *evaluation = context;
	const struct formula_job *job = evaluation->job;

	for (int x = job->cells.x0; x < job->cells.x1 && !progress_cancelled(job->progress);
	     x += SPAN)
		evaluate_span(job, &evaluation->evaluators[thread],
			      (struct cell){x, job->cells.y0 + (int)row, job->level},
			      int_min(SPAN, job->cells.x1 - x));
}

static int
check_values(const struct formula_job *job, struct error *err)
{
	for (struct cell cell = {job->cells.x0, job->cells.y0, job->level}; cell.y < job->cells.y1;
	     cell.y++) {
		const float *row = job->values + lattice_node(&job->world->raster.lattice, cell);
		int x = 0;

		while (x < job->cells.x1 - cell.x && row[x] >= 0 && row[x] <= MOST_FRICTION)
			x++;
		cell.x += x;
		if (cell.x < job->cells.x1 && row[x] < 0)
			return error_set(err,
					 "it is negative at cell %s, where it comes to %g; put it "
					 "in max(0, ...)",
					 cell_label(cell).text, row[x]);
		if (cell.x < job->cells.x1)
			return error_set(
				err,
				"it is %s at cell %s; look for a division by 0, or the root or "
				"the logarithm of too small a number",
				isfinite(row[x]) ? "over 1e12" : "not finite",
				cell_label(cell).text);
		cell.x = job->cells.x0;
	}
	return 0;
}

int
formula_evaluate(const struct formula_job *job, struct error *err)
{
	const int threads = box_area(job->cells) < SHARED_CELLS ? 1 : job->world->threads;
	struct evaluation evaluation = {job, memory_new((size_t)threads, sizeof(struct evaluator))};
	int rc = 0;

	for (int i = 0; i < threads && rc == 0; i++)
		rc = evaluator_init(&evaluation.evaluators[i], job->term, err);
	if (rc == 0)
		work_share(threads, (size_t)(job->cells.y1 - job->cells.y0), evaluate_row,
			   &evaluation);
	for (int i = 0; i < threads; i++)
		expression_free(evaluation.evaluators[i].expression);
	free(evaluation.evaluators);
	if (rc == 0 && progress_cancelled(job->progress))
		return error_cancelled(err);
	return rc < 0 ? -1 : check_values(job, err);
}
