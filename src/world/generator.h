/* generator.h - a world made from a seed: relief, climate, biomes and towns. */
#ifndef WORLD_GENERATOR_H
#define WORLD_GENERATOR_H

#include "base/work.h"
#include "world/raster.h"

enum biome {
	BIOME_WOODLAND,
	BIOME_TOWN,
	BIOME_SAVANNAH,
	BIOME_MOUNTAINS,
	BIOME_GRASSLAND,
	BIOME_WATER,
	BIOME_COUNT,
};

extern const char *const biome_names[BIOME_COUNT];

enum { GENERATOR_TOWNS = 3, GENERATOR_RELIEF = 2600 /* metres */ };

/* Positions here are in kilometres east and north of the south-west corner. */
struct generator {
	uint32_t seed;
	int octaves;
	struct vec extent, towns[GENERATOR_TOWNS];
	struct vec ridge_point, ridge_normal, dry_side;
	double feature_size, wetness, ridges, sea_level;
};

struct climate {
	enum biome biome;
	double elevation, temperature; /* metres; degrees Celsius */
	double vegetation, water_near, bandits, marsh; /* 0 to 1 */
};

struct generator generator_from(const struct generate_settings *settings);

/* count points, step kilometres apart, eastward from first. */
void generator_sample(const struct generator *generator, struct vec first, double step,
		      size_t count, struct climate *out);

/* The mean of several samples, with the biome that most of them have. */
struct climate climate_mean(const struct climate *samples, size_t count);
void climate_risks(const struct climate *climate, double risks[CHANNEL_COUNT]);

void generator_fill(const struct generator *generator, const struct georef *georef,
		    struct raster *raster, int threads, struct progress *progress);

#endif
