/* session.h - a user's work, kept in step with the map that it is on. */
#ifndef SESSION_SESSION_H
#define SESSION_SESSION_H

#include "engine/router.h"
#include "plan/history.h"
#include "session/plan_file.h"

enum { RESUME_NEWEST = -1 };

/* What the command line says to open. */
struct launch {
	word_list configs; /* files, or names of scenarios */
	word_list maps; /* several are one mosaic */
	const char *roads;
	word_list assignments; /* KEY=VALUE */
	const char *plan;
	int resume; /* the unsaved work with this number, from 1; RESUME_NEWEST; or 0 for none */
	int threads;
	struct progress *progress; /* as for session_watch() */
};

struct session {
	struct arena arena; /* holds all that any version of the document points to */
	struct value built_in;
	struct map *map; /* NULL until it is opened, as is the router */
	struct router *router;
	struct progress *progress; /* of work on the thread that owns it; or NULL */
	struct document document;
	struct history history;
	verdict_array verdicts[LIMIT_PLANS]; /* by plan */
	uint64_t revisions, saved; /* the last issued; the one that needs no saving */

	ARRAY(const char *) config_files;
	struct value configured; /* what those files said when last read */
	const char *plan_file; /* where it was opened from or last written, or NULL */
	uint64_t plan_digest; /* of that file then */
	const char *recovered; /* the file of unsaved work that it came from, or NULL */
	uint64_t saved_digest; /* of the map that a plan file was made on, or 0 */
	uint64_t digest; /* of the map now, as of the load in digest_of */
	unsigned digest_of;
	ARRAY(const char *) inputs; /* beyond the map and the settings' files */
	const char *warning; /* from opening it, or NULL */
};

/*
 * Opening goes in steps, so that each command does only what it needs. Release
 * the session whichever of them fails.
 */
int session_configure(struct session *session, const struct launch *launch, struct error *err);
/* Opens the map, after which points can be located. */
int session_open(struct session *session, const struct launch *launch, struct error *err);
/* Reads the cells, and applies a saved plan's edits. */
int session_load(struct session *session, struct purpose purpose, struct error *err);
/*
 * Loads, and sets out the traveller, plans and units; at origin, or if that is NULL as the settings
 * say.
 */
int session_begin(struct session *session, const struct cell *origin, struct error *err);
void session_release(struct session *session);
void session_watch(struct session *session, struct progress *progress);

/* Decodes settings into the document; session_settle() then puts them in force. */
int session_choose(struct session *session, struct value chosen, struct error *err);
int session_overlay(struct session *session, const struct value *overlay, struct error *err);

/* Brings the map into line with the document, and finds which legs are stale. */
int session_settle(struct session *session, struct error *err);
/* The same after a change has been taken back, which nothing may call off. */
void session_resettle(struct session *session);
/*
 * Ends a change that began with before = document_copy(). If rc is 0 and the
 * map can follow, it can be undone under this name; otherwise it is taken back.
 */
int session_conclude(struct session *session, struct document before, const char *change, int rc,
		     struct error *err);

static inline bool
session_is_unsaved(const struct session *session)
{
	return session->document.revision != session->saved;
}

/* A point, a place, a waypoint or a unit. stop->name borrows from point or session. */
int session_locate(struct session *session, struct point point, struct stop *stop,
		   struct error *err);
int session_network(struct session *session, enum graph_kind kind, struct network *network,
		    struct error *err);
struct guidance session_guidance(struct session *session);

/* Every file that has been read, but for the plan file if except_plan. */
word_list session_inputs(struct session *session, bool except_plan);
uint64_t session_digest(struct session *session);
/* The document as a plan file in folder would hold it; NULL for unsaved work. */
int session_format(struct session *session, const char *folder, struct text *text,
		   struct error *err);

#endif
