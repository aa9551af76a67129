/* find.c - looking for a name on the map. */
#include <stdlib.h>

#include "commands/handlers.h"

typedef ARRAY(struct place) place_array;

struct finder {
	struct text sought, folded;
	place_array *matches;
	/* Digests of their roads' names, and of their mapped places' positions. */
	struct hash named;
};

/* As strstr(), but blind to spaces, since Coma Pedrosa is also written Comapedrosa. */
static bool
holds_letters(const char *name, const char *sought)
{
	for (; *name != '\0'; name++) {
		const char *a = name, *b = sought;

		while (*b != '\0' && (*a == *b || *a == ' ' || *b == ' ')) {
			const bool same = *a == *b;

			b += same || *b == ' ';
			a += same || *a == ' ';
		}
		if (*b == '\0')
			return true;
	}
	return false;
}

static bool
is_sought(struct finder *finder, const char *name)
{
	if (name == NULL)
		return false;
	text_fold(name, &finder->folded);
	return holds_letters(text_string(&finder->folded), text_string(&finder->sought));
}

static void
match(struct finder *finder, const char *name, struct cell cell)
{
	if (!is_sought(finder, name))
		return;
	EACH (earlier, *finder->matches)
		if (strcmp(earlier->name, name) == 0)
			return;
	ARRAY_PUSH(*finder->matches, (struct place){name, cell});
}

/* Those with just that name come first, and then the most prominent. */
static void
match_mapped(struct finder *finder, const struct atlas *atlas)
{
	const char *sought = text_string(&finder->sought);

	for (int rank = -1; atlas->places.count > 0 && rank < (int)atlas->osm->places.count;
	     rank++) {
		EACH (place, atlas->places) {
			const struct cell cell = cell_under(place->at, 0);

			if ((rank < 0 ? strcmp(place->key, sought) == 0
				      : place->rank == rank && holds_letters(place->key, sought)) &&
			    (*hash_at(&finder->named,
				      hash_digest(0, &place->at, sizeof(place->at))))++ == 0)
				ARRAY_PUSH(*finder->matches, (struct place){place->name, cell});
		}
	}
}

static void
match_roads(struct finder *finder, const struct roads *roads)
{
	uint32_t last_way = UINT32_MAX;

	EACH (edge, roads->edges) {
		const struct road_node *node = &roads->nodes.at[edge->a];
		const char *name = roads->ways.at[edge->way].name;

		if (edge->removed || edge->way == last_way)
			continue;
		last_way = edge->way;
		if (is_sought(finder, name) &&
		    (*hash_at(&finder->named, hash_digest(0, name, strlen(name))))++ == 0)
			ARRAY_PUSH(*finder->matches,
				   (struct place){name, cell_under(node->at, node->level)});
	}
}

static void
gather_matches(const struct planner *planner, place_array *matches)
{
	const struct document *document = &planner->session.document;
	const struct world *world = planner_world(planner);
	struct finder finder = {.matches = matches};

	text_fold(planner->sought, &finder.sought);
	EACH (place, world->features.places)
		match(&finder, place->name, place->cell);
	EACH (waypoint, document_plan(document)->waypoints)
		match(&finder, waypoint->name, waypoint->cell);
	EACH (unit, document->units)
		match(&finder, unit->name, unit->cell);
	EACH (zone, world->features.zones)
		match(&finder, zone->name,
		      (struct cell){(zone->bounds.x0 + zone->bounds.x1) / 2,
				    (zone->bounds.y0 + zone->bounds.y1) / 2, zone->level});
	match_mapped(&finder, &world->source->atlas);
	match_roads(&finder, &world->roads);
	text_free(&finder.sought);
	text_free(&finder.folded);
	hash_free(&finder.named);
}

int
cmd_find_next(struct call *call)
{
	struct planner *planner = call->planner;
	place_array matches = {0};
	size_t index;

	if (planner->sought == NULL)
		return error_set(call->err, "nothing has been looked for yet");
	if (planner_screen(planner)->keymap == KEYMAP_TEXT)
		return planner_screen(planner)->act(call, ARRAY_LAST(planner->screens).state,
						    LIST_FIND, planner->match++ > 0);
	gather_matches(planner, &matches);
	if (matches.count == 0)
		return error_set(call->err,
				 "no place, waypoint, unit, zone or road has \"%s\" in its name",
				 planner->sought);
	index = planner->match++ % matches.count;
	planner_move_cursor(planner, matches.at[index].cell);
	planner_say(planner, "%s (%zu of %zu)", matches.at[index].name, index + 1, matches.count);
	free(matches.at);
	return 0;
}

int
cmd_find(struct call *call)
{
	if (!call_has_more(call))
		return call_ask(call, "");
	call->planner->sought = call_take_rest(call);
	call->planner->match = 0;
	return cmd_find_next(call);
}
