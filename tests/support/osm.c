#include "support/osm.h"

#include <stdlib.h>

enum { MOST_NODES = 200 };

static struct {
	struct vec at;
	const char *tags;
} nodes[MOST_NODES];
static size_t node_count;
static struct text ways;
static int way_count;

/* Its id. Moves the text on past it. */
static size_t
take_node(const char **text)
{
	char *end;
	const double x = strtod(*text, &end), y = strtod(end + 1, &end);

	*text = end;
	for (size_t i = 0; i < node_count; i++)
		if (nodes[i].at.x == x && nodes[i].at.y == y)
			return i + 1;
	require(node_count < MOST_NODES);
	nodes[node_count].at = (struct vec){x, y};
	nodes[node_count].tags = "";
	return ++node_count;
}

static void
add_tags(struct text *out, const char *tags)
{
	while (*tags != '\0') {
		const size_t key = strcspn(tags, "="), length = strcspn(tags, "|");

		text_add(out, "<tag k=\"%.*s\" v=\"%.*s\"/>", (int)key, tags,
			 (int)(length - key - 1), tags + key + 1);
		tags += length + (tags[length] == '|');
	}
}

void
osm_node(const char *position, const char *tags)
{
	nodes[take_node(&position) - 1].tags = tags;
}

void
osm_way(const char *positions, const char *tags)
{
	text_add(&ways, "<way id='%d'>", ++way_count);
	while (*positions != '\0')
		text_add(&ways, "<nd ref='%zu'/>", take_node(&positions));
	add_tags(&ways, tags);
	text_add(&ways, "</way>\n");
}

void
osm_save(void)
{
	struct text out = {0};

	text_add(&out, "<osm version='0.6'>\n");
	for (size_t i = 0; i < node_count; i++) {
		text_add(&out, "<node id='%zu' lat='%.7f' lon='%.7f'>", i + 1,
			 42.5295 - nodes[i].at.y / 1000, 1.5005 + nodes[i].at.x / 1000);
		add_tags(&out, nodes[i].tags);
		text_add(&out, "</node>\n");
	}
	text_add(&out, "%s</osm>\n", text_string(&ways));
	write_text("r.osm", out.at);
	if (!file_exists("m.vrt"))
		write_valley("m.vrt");
	text_free(&out);
	text_free(&ways);
	node_count = 0;
	way_count = 0;
}
