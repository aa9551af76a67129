/* osm_xml.c - OpenStreetMap's XML, as the site, Overpass and editors save it. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "io/xml.h"
#include "vectors/osm_stream.h"

struct xml {
	const struct osm_visitor *visitor;
	struct xml_reader reader;
	int depth;
	bool open; /* an element is being gathered, and has not been deleted */

	struct osm_element element;
	struct text letters; /* its tags' keys and values, each with its terminator */
	ARRAY(struct tag) tags;
	ARRAY(int64_t) members;
};

static int64_t
take_id(struct xml *xml, const char *text)
{
	char *end;
	const long long id = strtoll(text, &end, 10);

	if (end == text || *end != '\0')
		xml_stop(&xml->reader, "an id or a ref is not a whole number");
	return id;
}

static int32_t
take_degrees(struct xml *xml, const char **attributes, const char *name, double most)
{
	double degrees;

	if (xml_degrees(attributes, name, most, &degrees))
		return (int32_t)lround(degrees * 1e7);
	xml_stop(&xml->reader, "a node's lat or lon is missing, or is not in degrees");
	return 0;
}

static struct osm_element
take_node(struct xml *xml, const char **attributes, const char *id)
{
	return (struct osm_element){
		.kind = OSM_NODE,
		.id = take_id(xml, xml_attribute(attributes, id)),
		.longitude = take_degrees(xml, attributes, "lon", 180),
		.latitude = take_degrees(xml, attributes, "lat", 90),
	};
}

static void
emit(struct xml *xml, struct osm_element element)
{
	if (!xml->reader.stopped && !xml->visitor->visit(xml->visitor->context, &element))
		xml_stop(&xml->reader, NULL);
}

static void
open_element(struct xml *xml, const char *name, const char **attributes)
{
	static const char *const names[] = {"node", "way", "relation", NULL};
	const int kind = word_index(names, name);

	xml->open = kind >= 0 && strcmp(xml_attribute(attributes, "action"), "delete") != 0 &&
		    strcmp(xml_attribute(attributes, "visible"), "false") != 0;
	xml->letters.count = xml->tags.count = xml->members.count = 0;
	if (xml->open && kind == OSM_NODE)
		xml->element = take_node(xml, attributes, "id");
	else if (xml->open)
		xml->element = (struct osm_element){
			.kind = kind, .id = take_id(xml, xml_attribute(attributes, "id"))};
}

static void
add_part(struct xml *xml, const char *name, const char **attributes)
{
	const bool is_node = strcmp(name, "nd") == 0;

	if (strcmp(name, "tag") == 0) {
		const char *key = xml_attribute(attributes, "k"),
			   *value = xml_attribute(attributes, "v");

		text_add_bytes(&xml->letters, key, strlen(key) + 1);
		text_add_bytes(&xml->letters, value, strlen(value) + 1);
	} else if (is_node || (strcmp(name, "member") == 0 &&
			       strcmp(xml_attribute(attributes, "type"), "way") == 0)) {
		ARRAY_PUSH(xml->members, take_id(xml, xml_attribute(attributes, "ref")));
	}
	/* Overpass can give a way's positions inside it. */
	if (is_node && *xml_attribute(attributes, "lat") != '\0')
		emit(xml, take_node(xml, attributes, "ref"));
}

static void
on_start(void *context, const char *name, const char **attributes)
{
	struct xml *xml = context;

	if (xml->depth == 0 && strcmp(name, "osm") != 0)
		xml_stop(&xml->reader, "it is not a map, but perhaps a list of changes");
	else if (xml->depth == 1)
		open_element(xml, name, attributes);
	else if (xml->depth == 2 && xml->open)
		add_part(xml, name, attributes);
	xml->depth++;
}

static void
on_end(void *context, const char *name)
{
	struct xml *xml = context;

	(void)name;
	if (--xml->depth != 1 || !xml->open)
		return;
	for (size_t done = 0; done < xml->letters.count;) {
		const char *key = xml->letters.at + done, *value = key + strlen(key) + 1;

		ARRAY_PUSH(xml->tags, (struct tag){key, value});
		done = (size_t)(value - xml->letters.at) + strlen(value) + 1;
	}
	xml->element.tags = (struct tags){xml->tags.at, xml->tags.count};
	xml->element.members.at = xml->members.at;
	xml->element.members.count = xml->members.count;
	emit(xml, xml->element);
}

int
osm_read_xml(struct osm_file *file, const struct osm_visitor *visitor, struct error *err)
{
	struct xml xml = {.visitor = visitor};
	const int rc = xml_read(&xml.reader,
				(struct xml_input){file->path, gdal_read, file->stream, NULL},
				(struct xml_handlers){on_start, on_end, NULL, &xml}, err);

	text_free(&xml.letters);
	free(xml.tags.at);
	free(xml.members.at);
	return rc;
}
