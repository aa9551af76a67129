#include "io/config.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "io/builtin.h"
#include "io/yaml.h"

static const char *const definitions[] = {"skills.yaml", "traits.yaml", "modes.yaml", "osm.yaml"};

int
config_apply_file(struct arena *arena, const char *path, struct value *tree, struct error *err)
{
	struct value file;

	if (yaml_read(arena, path, &file, err) < 0)
		return -1;
	if (value_get(&file, "format") != NULL && value_get(&file, "plans") != NULL)
		return error_set(err, "%s is a saved plan, not settings; open it with -p", path);
	if (schema_check(arena, &settings_schema, &file, path_folder(arena, path), &file, err) < 0)
		return -1;
	*tree = settings_merge(arena, tree, &file);
	return 0;
}

int
config_apply_text(struct arena *arena, const char *yaml, struct value *tree, struct error *err)
{
	struct value given;

	if (yaml_parse(arena, yaml, (struct origin){"the settings", 1}, &given, err) < 0 ||
	    schema_check(arena, &settings_schema, &given, NULL, &given, err) < 0)
		return -1;
	*tree = settings_merge(arena, tree, &given);
	return 0;
}

struct value
config_built_in(struct arena *arena)
{
	struct value tree = {.kind = VALUE_MAP};
	struct error tested;

	for (size_t i = 0; i < COUNT_OF(definitions); i++)
		config_apply_file(arena, arena_format(arena, PATH_BUILT_IN "%s", definitions[i]),
				  &tree, &tested);
	return tree;
}

const struct settings *
config_decode(struct arena *arena, const struct value *built_in, const struct value *chosen,
	      const struct settings *earlier, struct error *err)
{
	const struct value whole = value_merge(arena, built_in, chosen);
	struct settings *settings = arena_new(arena, 1, sizeof(*settings));

	return settings_decode(arena, &whole, earlier, settings, err) == 0 ? settings : NULL;
}

static bool
is_scenario(const struct builtin *file)
{
	for (size_t i = 0; i < COUNT_OF(definitions); i++)
		if (strcmp(file->name, definitions[i]) == 0)
			return false;
	return text_ends(file->name, ".yaml");
}

void
config_list_scenarios(struct text *names)
{
	for (const struct builtin *file = builtins; file->name != NULL; file++)
		if (is_scenario(file))
			text_add_item(names, label_format("%.*s", (int)strcspn(file->name, "."),
							  file->name)
						     .text);
}

int
config_find(struct arena *arena, const char *name, const char **path, struct error *err)
{
	struct text names = {0};
	struct stat status;

	*path = name;
	if (stat(name, &status) == 0 && !S_ISDIR(status.st_mode))
		return 0;
	for (const struct builtin *file = builtins; file->name != NULL; file++) {
		if (is_scenario(file) &&
		    text_same(file->name, arena_format(arena, "%s.yaml", name))) {
			*path = arena_format(arena, PATH_BUILT_IN "%s", file->name);
			return 0;
		}
	}
	config_list_scenarios(&names);
	error_write(err, ERROR_INPUT, "%s is neither a file nor one of the scenarios %s", name,
		    text_string(&names));
	text_free(&names);
	return -1;
}

const char *
user_folder(struct arena *arena, const char *variable, const char *fallback)
{
	const char *base = getenv(variable), *home = getenv("HOME");

	if (base != NULL && *base == '/')
		return arena_format(arena, "%s/fellway", base);
	return home != NULL && *home != '\0' ? arena_format(arena, "%s/%s/fellway", home, fallback)
					     : NULL;
}

const char *
config_user_path(struct arena *arena)
{
	const char *folder = user_folder(arena, "XDG_CONFIG_HOME", ".config");
	const char *path = folder != NULL ? arena_format(arena, "%s/config.yaml", folder) : NULL;
	struct stat status;

	return path != NULL && stat(path, &status) == 0 ? path : NULL;
}

int
config_setting(struct arena *arena, const char *key, struct value value, struct value *overlay,
	       struct error *err)
{
	struct value tree = {.kind = VALUE_MAP, .origin = value.origin};

	value_add(arena, &tree, arena_text(arena, key), value);
	return schema_check(arena, &settings_schema, &tree, NULL, overlay, err);
}

int
config_assignment(struct arena *arena, const char *key, const char *yaml, const char *who,
		  struct value *overlay, struct error *err)
{
	const struct setting *row = schema_find(&settings_schema, key);
	const char *first = yaml + strspn(yaml, " \t");
	struct value value = {.kind = VALUE_TEXT, .origin = {who, 0}};

	if (row != NULL && row->verbatim && strchr("{'\"", *first) == NULL &&
	    strchr(first, ':') != NULL)
		value.text = arena_text(arena, first);
	else if (yaml_parse(arena, yaml, value.origin, &value, err) < 0)
		return -1;
	return config_setting(arena, key, value, overlay, err);
}
