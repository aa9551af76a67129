/* config.h - where settings come from. Every tree given here has been checked. */
#ifndef IO_CONFIG_H
#define IO_CONFIG_H

#include "settings/settings.h"

#define DEFAULT_SCENARIO "expedition"

/* The skills, traits, modes and tags of conf/. */
struct value config_built_in(struct arena *arena);

/* Decodes what was chosen, laid over what is built in. earlier may be NULL; so may the result. */
const struct settings *config_decode(struct arena *arena, const struct value *built_in,
				     const struct value *chosen, const struct settings *earlier,
				     struct error *err);

/* The file that a -c option means: the one named, or else a built-in scenario. */
int config_find(struct arena *arena, const char *name, const char **path, struct error *err);
/* The user's own config.yaml, or NULL if there is none. */
const char *config_user_path(struct arena *arena);
/* Lays a file over *tree. */
int config_apply_file(struct arena *arena, const char *path, struct value *tree, struct error *err);

/* The same with YAML that a program has given, whose paths are from the working folder. */
int config_apply_text(struct arena *arena, const char *yaml, struct value *tree, struct error *err);

/* One dotted key with a value, checked, as a tree to lay over another. */
int config_setting(struct arena *arena, const char *key, struct value value, struct value *overlay,
		   struct error *err);
/* The same with the value as YAML. who names the option or command in messages. */
int config_assignment(struct arena *arena, const char *key, const char *yaml, const char *who,
		      struct value *overlay, struct error *err);

void config_list_scenarios(struct text *names);

/* $variable/fellway, or else ~/fallback/fellway. NULL with no home. */
const char *user_folder(struct arena *arena, const char *variable, const char *fallback);

#endif
