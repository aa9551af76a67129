/* xml.h - running Expat over a stream. */
#ifndef IO_XML_H
#define IO_XML_H

#include <expat.h>

#include "base/quantity.h"

struct xml_reader {
	XML_Parser parser;
	bool stopped;
	const char *fault; /* why it was stopped, or NULL */
};

struct xml_input {
	const char *path; /* for messages */
	size_t (*read)(void *stream, void *buffer, size_t count);
	void *stream;
	const char *encoding; /* or NULL, for what it declares */
};

struct xml_handlers {
	XML_StartElementHandler start;
	XML_EndElementHandler end; /* these two may be NULL */
	XML_CharacterDataHandler text;
	void *context;
};

/* Reads from where the stream is. */
int xml_read(struct xml_reader *reader, struct xml_input input, struct xml_handlers handlers,
	     struct error *err);
/* For a handler. With a fault, the reading fails at this line. */
void xml_stop(struct xml_reader *reader, const char *fault);
/* Empty if there is none. */
const char *xml_attribute(const char **attributes, const char *name);
/* False unless it is a number no further from 0 than most. */
bool xml_degrees(const char **attributes, const char *name, double most, double *degrees);

/* In gpx_check.c. GDAL drops a point whose position it cannot read, or reads only part of it. */
int gpx_check(const char *name, const char *path, struct error *err);

#endif
