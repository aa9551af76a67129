/* info.c - fellway info and fellway config. */
#include "cli/cli.h"
#include "export/report.h"
#include "io/yaml.h"

int
cli_info(const struct options *options, struct session *session, struct error *err)
{
	struct map *map = session->map;
	struct text text = {0};
	struct rules rules;
	int rc = session_load(session, (struct purpose){0}, err);
	/* Of a map too large to read, the header is still worth giving. */
	const bool huge = rc < 0 && err->kind == ERROR_MEMORY;

	(void)options;
	if (rc == 0)
		rc = rules_init(&rules, session->document.settings, map_world(map), NULL, err);
	if (rc == 0 || huge)
		report_map(&text, map, rc == 0 ? &rules : NULL);
	if (huge)
		text_add(&text, "not read   %s\n", err->text);
	if (rc == 0 || huge)
		rc = cli_print(&text, err);
	text_free(&text);
	return rc;
}

int
cli_config(const struct options *options, struct session *session, struct error *err)
{
	const struct value all = schema_complete(&session->arena, &settings_schema,
						 &session->document.settings->tree);
	struct text text = {0};
	int rc;

	(void)options;
	yaml_format(&all, NULL, &text);
	rc = cli_print(&text, err);
	text_free(&text);
	return rc;
}
