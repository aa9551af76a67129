#include "io/xml.h"

#include <string.h>

#include "base/geometry.h"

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
xml_read(struct xml_reader *reader, struct xml_input input, struct xml_handlers handlers,
	 struct error *err)
{
	enum { CHUNK = 1 << 16 };
	XML_Parser parser = XML_ParserCreate(input.encoding);
	bool parsed = true;
	int rc = 0;

	if (parser == NULL)
		memory_exhausted();
	*reader = (struct xml_reader){.parser = parser};
	XML_SetUserData(parser, handlers.context);
	XML_SetElementHandler(parser, handlers.start, handlers.end);
	XML_SetCharacterDataHandler(parser, handlers.text);
	for (size_t count = CHUNK; parsed && count == CHUNK;) {
		void *buffer = XML_GetBuffer(parser, CHUNK);

		count = buffer != NULL ? input.read(input.stream, buffer, CHUNK) : 0;
		parsed = buffer != NULL &&
			 XML_ParseBuffer(parser, (int)count, count < CHUNK) == XML_STATUS_OK;
	}
	if (reader->stopped ? reader->fault != NULL : !parsed)
		rc = error_at(
			err,
			((struct origin){input.path,
					 (int)fmin((double)XML_GetCurrentLineNumber(parser), 2e9)}),
			"%s; mend it, or download it again",
			reader->stopped ? reader->fault
					: XML_ErrorString(XML_GetErrorCode(parser)));
	XML_ParserFree(parser);
	return rc;
}
