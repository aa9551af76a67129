/* rules.h - the settings, with model, skills, traits and mode worked out. */
#ifndef COST_RULES_H
#define COST_RULES_H

#include "cost/formula.h"
#include "world/world.h"

enum pacing {
	PACING_FIXED,
	PACING_OPTIMAL, /* the best one of the speeds, kept throughout */
	PACING_DYNAMIC, /* the best of them for each step */
};

enum { SPEED_CHOICES = 6 };

/* How a mode travels over open ground, or along one way. */
struct profile {
	float speed; /* on the level, in metres a second */
	float limit; /* that a speed chosen by the search may not pass */
	float slowdown; /* multiplies its time, and the model's charge */
	float factor; /* multiplies its cost alone */
};

/* What a kind of tile is to one mode. */
struct tile_rule {
	bool own; /* the mode has an entry for it; or else the rest is not set */
	bool enters, is_wall;
	uint8_t surface; /* enum surface: the map's */
	float mapped, friction; /* what the map has it add, and what it adds instead */
};

/* What one turn may spend. */
struct budget {
	double most; /* infinite for no limit */
	bool of_time; /* it is in seconds, whatever the cost is in */
	bool in_turns; /* a leg may take several */
};

struct rules {
	const struct settings *settings;
	const struct mode_settings *mode;
	enum model model;
	bool on_foot; /* the mode is a walker, whatever the model */
	bool walks; /* the model is a walking one, so speed depends on the gradient */
	bool in_seconds; /* the model charges for time */
	bool in_tiles; /* the map has no metres, so lengths are told in tiles and times in turns */
	bool for_time; /* time is all that is charged for, whatever the model */
	struct profile open; /* off roads */
	struct formula formula; /* for steps of about one map cell */
	struct pace_table table;
	double weights[WEIGHT_COUNT]; /* biased */
	double max_slope; /* degrees */
	bool enters[SURFACE_COUNT];
	struct tile_rule tiles[LIMIT_TILE_KINDS + 1]; /* as raster.tiles numbers them */
	bool has_tiles; /* of its own */
	enum corners corners;
	unsigned stopped_by; /* a bit for each enum obstacle_kind */
	/* The mode's own lists, or those that it borrows. */
	word_list classes, access, closed_by;
	bool roads_only;
	float road_factor;
	bool speed_chosen; /* so no road is taken faster than that */
	double range; /* metres; infinite for none */
	struct budget budget;
	float sensitivity[CHANNEL_COUNT]; /* penalty for a risk of 1 */
	enum pacing pacing;
	double speed; /* metres a second, on the level; 15 km/h while it is to be chosen */
	int plans; /* how many can be held */
	double precision; /* the share that shown estimates are rounded to */
};

/* mode is NULL for the settings' own. Do not copy the result. */
int rules_init(struct rules *rules, const struct settings *settings, const struct world *world,
	       const char *mode, struct error *err);

/* The speeds that PACING_OPTIMAL and PACING_DYNAMIC choose among. */
static inline double
speed_choice(int index)
{
	return 5 * (index + 1) / 3.6;
}

/* Whether it keeps to water, where every step is level. */
static inline bool
rules_float(const struct rules *rules)
{
	return rules->enters[SURFACE_WATER] && !rules->enters[SURFACE_GROUND] &&
	       !rules->enters[SURFACE_WALL];
}

/* The mode's own rule for the tile on a cell; NULL if it has none, or a layer has covered that. */
static inline const struct tile_rule *
rules_tile(const struct rules *rules, const struct raster *raster, node_id node)
{
	const struct tile_rule *tile = &rules->tiles[raster_tile(raster, node)];

	return tile->own && tile->surface == raster->surface[node] ? tile : NULL;
}

static inline bool
rules_enter(const struct rules *rules, const struct raster *raster, node_id node)
{
	const struct tile_rule *tile = rules_tile(rules, raster, node);

	return tile != NULL ? tile->enters : rules->enters[raster->surface[node]];
}

/* Whether a cell stops it even on a road. */
static inline bool
rules_meet_wall(const struct rules *rules, const struct raster *raster, node_id node)
{
	const struct tile_rule *tile = rules_tile(rules, raster, node);

	return tile != NULL ? tile->is_wall
			    : raster->surface[node] == SURFACE_WALL && !rules->enters[SURFACE_WALL];
}

static inline float
rules_friction(const struct rules *rules, const struct raster *raster, node_id node)
{
	const struct tile_rule *tile = &rules->tiles[raster_tile(raster, node)];
	const float friction = raster_value(raster, LAYER_FRICTION, node);

	return tile->own ? fmaxf(0, friction - tile->mapped) + tile->friction : friction;
}

/* Takes on settings that differ in nothing that a graph depends on. */
void rules_keep(struct rules *rules, const struct settings *settings, const struct georef *georef);

/* Overwrites quickest with the same ways of travel, at a cost that is their least time. */
void rules_for_time(struct rules *quickest, const struct rules *rules);

/* Says which settings were given but can have no effect, and why. NULL if there are none. */
const char *rules_unused(const struct rules *rules, struct arena *arena);

/* In metres, with the skills' effect; infinite for none. */
double rules_range(const struct settings *settings, const struct georef *georef);

const char *model_unit(enum model model);

/* What the formula's charges are multiplied by. In seconds, they are at the model's own speed. */
static inline float
profile_slowdown(const struct rules *rules, const struct profile *profile)
{
	return rules->in_seconds || rules->for_time
		       ? profile->slowdown *
				 ((float)(1.0 / rules->formula.flat_rate) / profile->speed)
		       : profile->slowdown;
}

#endif
