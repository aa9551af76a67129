/* help.c - the planner's help, from the table of commands. */
#include "app/command.h"

static const char legend[] =
	"Move the cursor and the best route follows it. w commits a waypoint, Enter\n"
	"the destination, and u undoes anything. A route is a plan, and moves nobody;\n"
	"a path (p) is exact, short and walked.\n"
	"\n"
	"  F ^ 7   a route's arrows; a diagonal     . , : % #  ground, low to high\n"
	"  <   >   points with its corner. They     # X +      wall; partly wall\n"
	"  L v J   thin out on unknown ground.      ~          water\n"
	"  * * *   the preview                      = `        a road; a lesser one\n"
	"  - | /   a path                           ! x        a risky zone; a closed one\n"
	"  ; ; ;   a track, or a leg as it was      ' =>       a storm; wind\n"
	"  [X] o   the cursor; the range            &          stairs, or another link\n"
	"  (a) +b  a waypoint; a place              A B        units, by their initials\n"
	"  @ $     the traveller; where the plan has them at the time shown\n";

void
report_help(struct text *out, const struct settings *settings)
{
	text_add(out, "%s", legend);
	for (const struct command *command = commands; command->name != NULL; command++) {
		struct text keys = {0}, form = {0};

		if (command->heading != NULL)
			text_add(out, "\n%s\n", command->heading);
		command_keys(settings, command, true, &keys);
		text_add(&form, ":%s %s", command->name, command->usage);
		text_add(out, "  %-12s %-22s", text_string(&keys), form.at);
		text_add(out, form.count > 22 || keys.count > 12 ? "\n%38s%s\n" : " %.0s%s\n", "",
			 command->help);
		text_free(&keys);
		text_free(&form);
	}
}
