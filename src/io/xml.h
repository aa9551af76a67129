/* xml.h - running Expat over a file that GDAL has found. */
#ifndef IO_XML_H
#define IO_XML_H

#include <expat.h>

#include "io/gdal.h"

struct xml_reader {
	XML_Parser parser;
	bool stopped;
	const char *fault; /* why it was stopped, or NULL */
};

/* Reads from where the stream is. The handlers are given context; end may be NULL. */
int xml_read(struct xml_reader *reader, VSILFILE *stream, const char *path,
	     XML_StartElementHandler start, XML_EndElementHandler end, void *context,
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
