#include "io/xml.h"

#include <string.h>

const char *
xml_attribute(const char **attributes, const char *name)
{
	for (; *attributes != NULL; attributes += 2)
		if (strcmp(attributes[0], name) == 0)
			return attributes[1];
	return "";
}

bool
xml_degrees(const char **attributes, const char *name, double most, double *degrees)
{
	const char *text = xml_attribute(attributes, name);

	return number_take(&text, degrees) && *text == '\0' && fabs(*degrees) <= most;
}

void
xml_stop(struct xml_reader *reader, const char *fault)
{
	if (!reader->stopped)
		reader->fault = fault;
	reader->stopped = true;
	XML_StopParser(reader->parser, XML_FALSE);
}

int
xml_read(struct xml_reader *reader, VSILFILE *stream, const char *path,
	 XML_StartElementHandler start, XML_EndElementHandler end, void *context, struct error *err)
{
	enum { CHUNK = 1 << 16 };
	XML_Parser parser = XML_ParserCreate(NULL);
	bool parsed = true;
	int rc = 0;

	if (parser == NULL)
		memory_exhausted();
	*reader = (struct xml_reader){.parser = parser};
	XML_SetUserData(parser, context);
	XML_SetElementHandler(parser, start, end);
	for (size_t count = CHUNK; parsed && count == CHUNK;) {
		void *buffer = XML_GetBuffer(parser, CHUNK);

		count = buffer != NULL ? gdal->VSIFReadL(buffer, 1, CHUNK, stream) : 0;
		parsed = buffer != NULL &&
			 XML_ParseBuffer(parser, (int)count, count < CHUNK) == XML_STATUS_OK;
	}
	if (reader->stopped ? reader->fault != NULL : !parsed)
		rc = error_at(
			err,
			((struct origin){path,
					 (int)fmin((double)XML_GetCurrentLineNumber(parser), 2e9)}),
			"%s; mend it, or download it again",
			reader->stopped ? reader->fault
					: XML_ErrorString(XML_GetErrorCode(parser)));
	XML_ParserFree(parser);
	return rc;
}
