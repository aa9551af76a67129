#include "world/generator.h"

#include "base/random.h"
#include "world/noise.h"

enum { RUN = NOISE_MOST }; /* points sampled together */

const char *const biome_names[BIOME_COUNT] = {"woodland",  "town",	"savannah",
					      "mountains", "grassland", "water"};

/* The noise at one point. */
struct fields {
	double relief, moisture, unrest, crest;
};

static double
unit(double value)
{
	return clamp(value, 0, 1);
}

struct generator
generator_from(const struct generate_settings *settings)
{
	const struct vec extent = {settings->extent.at[0] / 1000, settings->extent.at[1] / 1000};
	const double inset = 0.14 * fmin(extent.x, extent.y);
	struct generator made = {
		.seed = (uint32_t)settings->seed,
		.octaves = settings->octaves,
		.extent = extent,
		.feature_size = settings->feature_size / 1000,
		.wetness = settings->wetness,
		.ridges = settings->ridges,
		.sea_level = settings->sea_level / GENERATOR_RELIEF,
	};
	uint32_t state = made.seed ^ 0x9E3779B9U;
	double angle;

	for (int i = 0; i < GENERATOR_TOWNS; i++) {
		made.towns[i].x = random_between(&state, inset, extent.x - inset);
		made.towns[i].y = random_between(&state, inset, extent.y - inset);
	}
	angle = random_between(&state, 0, M_PI);
	made.ridge_normal = (struct vec){-sin(angle), cos(angle)};
	made.ridge_point.x = extent.x * random_between(&state, 0.3, 0.7);
	made.ridge_point.y = extent.y * random_between(&state, 0.3, 0.7);
	angle = random_between(&state, 0, 2 * M_PI);
	made.dry_side = vec_scale((struct vec){cos(angle), sin(angle)},
				  1 / fmax(extent.x, extent.y));
	return made;
}

/* 1 in a town, falling away over some 7 km. */
static double
town_pull(const struct generator *generator, struct vec at)
{
	double nearest = INFINITY;

	for (int i = 0; i < GENERATOR_TOWNS; i++) {
		const struct vec away = vec_sub(at, generator->towns[i]);
		const double square = vec_dot(away, away);

		nearest = square < nearest ? square : nearest;
	}
	return exp(nearest * (-1.0 / (7 * 7)));
}

/* From 0 to 1. */
static double
elevation_at(const struct generator *generator, struct vec at, struct fields noise)
{
	const double across =
		vec_dot(vec_sub(at, generator->ridge_point), generator->ridge_normal) / 4.5;
	const double rolling = unit(0.55 * noise.relief + 0.7 * exp(-across * across));
	const double crest = unit(1 - 5 * fabs(noise.crest - 0.5));

	return rolling + generator->ridges * (crest * crest - rolling);
}

static struct climate
climate_at(const struct generator *generator, struct vec at, struct fields noise)
{
	static const double cover[BIOME_COUNT] = {1, 0.35, 0.6, 0.4, 1, 0.2};
	const double high = elevation_at(generator, at, noise);
	const double dry = unit(
		0.5 + vec_dot(vec_sub(at, vec_scale(generator->extent, 0.5)), generator->dry_side));
	const double moist = unit(0.7 * noise.moisture + 0.4 * (1 - dry));
	const double pull = town_pull(generator, at);
	const double scores[BIOME_COUNT] = {
		[BIOME_WOODLAND] = 3.5 * (moist - 0.54),
		[BIOME_TOWN] = 6 * (unit(0.85 * pull + 0.15 * noise.unrest) - 0.7),
		[BIOME_SAVANNAH] = 3.5 * (0.42 - moist),
		[BIOME_MOUNTAINS] = 4.5 * (high - 0.6),
		[BIOME_GRASSLAND] = 0.05,
		[BIOME_WATER] = 11 * (moist - 0.68) + 1.5 * (0.45 - high) +
				0.9 * generator->wetness,
	};
	const bool sea = high < generator->sea_level;
	enum biome biome = BIOME_WOODLAND;

	for (enum biome other = BIOME_TOWN; other < BIOME_COUNT; other++)
		if (scores[other] > scores[biome])
			biome = other;
	if (sea)
		biome = BIOME_WATER;
	return (struct climate){
		.biome = biome,
		.elevation = GENERATOR_RELIEF * (sea ? generator->sea_level : high),
		.temperature = 33 - 34 * high + 7 * (dry - 0.5),
		.vegetation = cover[biome] * unit(moist * (1 - 0.55 * high)) +
			      (biome == BIOME_SAVANNAH ? 0.18 : 0),
		.water_near = unit(0.85 * moist + 0.1 * (1 - high) - 0.2 * dry),
		.bandits = unit(0.9 * pull + 0.1 * noise.unrest),
		/* Land that came close to being water. */
		.marsh = biome == BIOME_WATER
				 ? 0
				 : 0.3 * unit(1 + 5 * (scores[BIOME_WATER] - scores[biome])),
	};
}

static void
sample_run(const struct generator *generator, struct vec first, double step, size_t count,
	   struct climate *out)
{
	const struct vec at = vec_scale(first, 1 / generator->feature_size);
	const double du = step / generator->feature_size;
	const uint32_t seed = generator->seed;
	double relief[RUN], moisture[RUN], unrest[RUN], crest[RUN];

	noise_fractal((struct noise_row){at.x, du, at.y, count}, seed + 11, generator->octaves,
		      relief);
	noise_fractal((struct noise_row){at.x + 5.2, du, at.y - 3.7, count}, seed + 71,
		      generator->octaves, moisture);
	noise_fractal((struct noise_row){1.3 * at.x + 9, 1.3 * du, 1.3 * at.y - 2, count},
		      seed + 131, 3, unrest);
	noise_fractal((struct noise_row){at.x - 7.1, du, at.y + 4.3, count}, seed + 191,
		      generator->ridges > 0 ? 3 : 0, crest);
	for (size_t i = 0; i < count; i++)
		out[i] = climate_at(generator, (struct vec){first.x + step * (double)i, first.y},
				    (struct fields){relief[i], moisture[i], unrest[i], crest[i]});
}

void
generator_sample(const struct generator *generator, struct vec first, double step, size_t count,
		 struct climate *out)
{
	for (size_t done = 0; done < count; done += RUN)
		sample_run(generator, (struct vec){first.x + step * (double)done, first.y}, step,
			   count - done < RUN ? count - done : RUN, out + done);
}

struct climate
climate_mean(const struct climate *samples, size_t count)
{
	struct climate mean = {0};
	size_t votes[BIOME_COUNT] = {0};
	const double share = 1 / (double)count;

	for (const struct climate *s = samples; s < samples + count; s++) {
		votes[s->biome]++;
		mean.elevation += s->elevation * share;
		mean.temperature += s->temperature * share;
		mean.vegetation += s->vegetation * share;
		mean.water_near += s->water_near * share;
		mean.bandits += s->bandits * share;
	}
	for (enum biome biome = BIOME_TOWN; biome < BIOME_COUNT; biome++)
		if (votes[biome] > votes[mean.biome])
			mean.biome = biome;
	return mean;
}

void
climate_risks(const struct climate *climate, double risks[CHANNEL_COUNT])
{
	static const double extra[BIOME_COUNT][CHANNEL_COUNT] = {
		[BIOME_WOODLAND] = {[CHANNEL_ANIMALS] = 0.15},
		[BIOME_TOWN] = {[CHANNEL_HUMANS] = 0.2},
		[BIOME_SAVANNAH] = {[CHANNEL_ANIMALS] = 0.2, [CHANNEL_THIRST] = 0.1},
		[BIOME_MOUNTAINS] = {[CHANNEL_THIRST] = 0.1},
	};
	const double degrees = climate->temperature;

	risks[CHANNEL_ANIMALS] = 0.9 * climate->vegetation;
	risks[CHANNEL_COLD] = (12 - degrees) / 22;
	risks[CHANNEL_HEAT] = (degrees - 24) / 14 + 0.06 * fmax(0, degrees - 35);
	risks[CHANNEL_THIRST] = 1 - climate->water_near;
	risks[CHANNEL_HUMANS] = climate->bandits;
	for (int i = 0; i < CHANNEL_COUNT; i++)
		risks[i] = unit(risks[i] + extra[climate->biome][i]);
}

struct filling {
	const struct generator *generator;
	const struct georef *georef;
	struct raster *raster;
	struct progress *progress;
};

static void
fill_row(void *context, size_t row, int thread)
{
	const struct filling *job = context;
	struct raster *raster = job->raster;
	const struct box box = raster->lattice.box;
	struct climate run[RUN];

	(void)thread;
	progress_report(job->progress, (double)row / (box.y1 - box.y0));
	for (int x = box.x0; x < box.x1 && !progress_cancelled(job->progress); x += RUN) {
		const struct cell first = {x, box.y0 + (int)row, 0};
		const node_id node = lattice_node(&raster->lattice, first);
		const size_t count = (size_t)int_min(RUN, box.x1 - x);

		sample_run(job->generator,
			   vec_scale(georef_to_map(job->georef, cell_centre(first)), 1e-3),
			   job->georef->transform[1] / 1000, count, run);
		for (size_t i = 0; i < count; i++) {
			raster->layers[LAYER_HEIGHT][node + i] = (float)run[i].elevation;
			raster->layers[LAYER_WATER][node + i] = (float)run[i].marsh;
			raster->biome[node + i] = (uint8_t)run[i].biome;
			raster->surface[node + i] = run[i].biome == BIOME_WATER ? SURFACE_WATER
										: SURFACE_GROUND;
		}
	}
}

void
generator_fill(const struct generator *generator, const struct georef *georef,
	       struct raster *raster, int threads, struct progress *progress)
{
	struct filling job = {generator, georef, raster, progress};
	const struct box box = raster->lattice.box;

	raster_add_layer(raster, LAYER_HEIGHT);
	raster_add_layer(raster, LAYER_WATER);
	raster->biome = pages_new(raster->lattice.count, 1);
	work_share(threads, (size_t)(box.y1 - box.y0), fill_row, &job);
}
