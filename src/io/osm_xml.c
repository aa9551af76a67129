/* osm_xml.c - OpenStreetMap's XML, as the site, Overpass and editors save it. */
#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "io/osm_stream.h"

struct xml {
	const struct osm_visitor *visitor;
	XML_Parser parser;
	int depth;
	bool open; /* an element is being gathered, and has not been deleted */
	bool stopped;
	const char *fault; /* or NULL */
	struct osm_element element;
	struct text letters; /* its tags' keys and values, each with its terminator */
	ARRAY(struct tag) tags;
	ARRAY(int64_t) members;
};

static const char *
attribute(const char **attributes, const char *name)
{
	for (; *attributes != NULL; attributes += 2)
		if (strcmp(attributes[0], name) == 0)
			return attributes[1];
	return "";
}

static void
stop(struct xml *xml, const char *fault)
{
	if (!xml->stopped)
		xml->fault = fault;
	xml->stopped = true;
	XML_StopParser(xml->parser, XML_FALSE);
}

static int64_t
take_id(struct xml *xml, const char *text)
{
	char *end;
	const long long id = strtoll(text, &end, 10);

	if (end == text || *end != '\0')
		stop(xml, "an id or a ref is not a whole number");
	return id;
}

static int32_t
take_degrees(struct xml *xml, const char *text, double most)
{
	double degrees;

	if (number_take(&text, &degrees) && *text == '\0' && fabs(degrees) <= most)
		return (int32_t)lround(degrees * 1e7);
	stop(xml, "a node's lat or lon is missing, or is not in degrees");
	return 0;
}

static struct osm_element
take_node(struct xml *xml, const char **attributes, const char *id)
{
	return (struct osm_element){
		.kind = OSM_NODE,
		.id = take_id(xml, attribute(attributes, id)),
		.longitude = take_degrees(xml, attribute(attributes, "lon"), 180),
		.latitude = take_degrees(xml, attribute(attributes, "lat"), 90),
	};
}

static void
emit(struct xml *xml, struct osm_element element)
{
	if (!xml->stopped && !xml->visitor->visit(xml->visitor->context, &element))
		stop(xml, NULL);
}

static void
open_element(struct xml *xml, const char *name, const char **attributes)
{
	static const char *const names[] = {"node", "way", "relation", NULL};
	const int kind = word_index(names, name);

	xml->open = kind >= 0 && strcmp(attribute(attributes, "action"), "delete") != 0 &&
		    strcmp(attribute(attributes, "visible"), "false") != 0;
	xml->letters.count = xml->tags.count = xml->members.count = 0;
	if (xml->open && kind == OSM_NODE)
		xml->element = take_node(xml, attributes, "id");
	else if (xml->open)
		xml->element = (struct osm_element){
			.kind = kind, .id = take_id(xml, attribute(attributes, "id"))};
}

static void
add_part(struct xml *xml, const char *name, const char **attributes)
{
	const bool is_node = strcmp(name, "nd") == 0;

	if (strcmp(name, "tag") == 0) {
		const char *key = attribute(attributes, "k"), *value = attribute(attributes, "v");

		text_add_bytes(&xml->letters, key, strlen(key) + 1);
		text_add_bytes(&xml->letters, value, strlen(value) + 1);
	} else if (is_node || (strcmp(name, "member") == 0 &&
			       strcmp(attribute(attributes, "type"), "way") == 0)) {
		ARRAY_PUSH(xml->members, take_id(xml, attribute(attributes, "ref")));
	}
	/* Overpass can give a way's positions inside it. */
	if (is_node && *attribute(attributes, "lat") != '\0')
		emit(xml, take_node(xml, attributes, "ref"));
}

static void
on_start(void *context, const char *name, const char **attributes)
{
	struct xml *xml = context;

	if (xml->depth == 0 && strcmp(name, "osm") != 0)
		stop(xml, "it is not a map, but perhaps a list of changes");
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
	enum { CHUNK = 1 << 16 };
	struct xml xml = {.visitor = visitor, .parser = XML_ParserCreate(NULL)};
	bool parsed = true;
	int rc = 0;

	if (xml.parser == NULL)
		memory_exhausted();
	XML_SetUserData(xml.parser, &xml);
	XML_SetElementHandler(xml.parser, on_start, on_end);
	for (size_t count = CHUNK; parsed && count == CHUNK;) {
		void *buffer = XML_GetBuffer(xml.parser, CHUNK);

		count = buffer != NULL ? gdal->VSIFReadL(buffer, 1, CHUNK, file->stream) : 0;
		parsed = buffer != NULL &&
			 XML_ParseBuffer(xml.parser, (int)count, count < CHUNK) == XML_STATUS_OK;
	}
	if (xml.stopped ? xml.fault != NULL : !parsed)
		rc = error_at(
			err,
			((struct origin){
				file->path,
				(int)fmin((double)XML_GetCurrentLineNumber(xml.parser), 2e9)}),
			"%s; mend it, or download it again",
			xml.stopped ? xml.fault : XML_ErrorString(XML_GetErrorCode(xml.parser)));
	XML_ParserFree(xml.parser);
	text_free(&xml.letters);
	free(xml.tags.at);
	free(xml.members.at);
	return rc;
}
