/* style.c - how each role looks: terrain is quiet, and all that lies on it is loud. */
#include "view/canvas.h"

enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };
enum { ANY = COLOUR_DEFAULT, KEEP = COLOUR_KEEP };

/* clang-format off */
static const struct {
	uint8_t mono;
	struct style eight, full;
} styles[ROLE_COUNT] = {
	[ROLE_PLAIN]       = {0,              {ANY, ANY, 0},          {ANY, ANY, 0}},
	[ROLE_FAINT]       = {DIM,            {ANY, ANY, DIM},        {244, ANY, 0}},
	[ROLE_HEADING]     = {BOLD,           {ANY, ANY, BOLD},       {ANY, ANY, BOLD}},
	[ROLE_BAR]         = {REVERSE,        {ANY, ANY, REVERSE},    {253, 238, 0}},
	[ROLE_SELECTED]    = {REVERSE,        {ANY, ANY, REVERSE},    {ANY, ANY, REVERSE}},
	[ROLE_ERROR]       = {BOLD,           {RED, ANY, BOLD},       {203, ANY, BOLD}},
	[ROLE_WATER]       = {0,              {CYAN, BLUE, 0},        {74, 25, 0}},
	[ROLE_STREAM]      = {0,              {CYAN, ANY, 0},         {26, KEEP, 0}},
	[ROLE_WALL]        = {0,              {ANY, ANY, 0},          {238, 235, 0}},
	[ROLE_RUBBLE]      = {0,              {ANY, ANY, 0},          {235, 241, 0}},
	[ROLE_FLOOR]       = {DIM,            {GREEN, ANY, 0},        {ANY, 144, 0}},
	[ROLE_ROAD]        = {0,              {WHITE, ANY, BOLD},     {16, KEEP, 0}},
	[ROLE_EDGE]        = {0,              {ANY, ANY, 0},          {234, KEEP, 0}},
	[ROLE_RING]        = {BOLD,           {CYAN, ANY, BOLD},      {21, KEEP, BOLD}},
	[ROLE_HAZARD]      = {BOLD,           {RED, ANY, BOLD},       {214, 52, 0}},
	[ROLE_WEATHER]     = {DIM,            {CYAN, ANY, 0},         {19, KEEP, 0}},
	[ROLE_LINK]        = {BOLD,           {MAGENTA, ANY, BOLD},   {231, 91, BOLD}},
	[ROLE_PLACE]       = {0,              {WHITE, BLACK, 0},      {255, 236, 0}},
	[ROLE_PREVIEW]     = {BOLD,           {BLACK, YELLOW, 0},     {16, 220, 0}},
	[ROLE_PATH]        = {BOLD | REVERSE, {BLACK, CYAN, 0},       {16, 87, BOLD}},
	[ROLE_ARROW]       = {BOLD | REVERSE, {WHITE, RED, BOLD},     {231, 160, BOLD}},
	[ROLE_ARROW_FAINT] = {BOLD,           {RED, ANY, BOLD},       {217, 88, 0}},
	[ROLE_ARROW_STALE] = {DIM | REVERSE,  {BLACK, WHITE, 0},      {16, 208, 0}},
	[ROLE_ARROW_OTHER] = {BOLD,           {MAGENTA, ANY, BOLD},   {231, 55, 0}},
	[ROLE_WAYPOINT]    = {BOLD | REVERSE, {BLACK, WHITE, 0},      {16, 231, BOLD}},
	[ROLE_UNIT]        = {BOLD | REVERSE, {BLACK, GREEN, 0},      {16, 119, BOLD}},
	[ROLE_TRAVELLER]   = {BOLD | REVERSE, {WHITE, MAGENTA, BOLD}, {231, 163, BOLD}},
	[ROLE_CURSOR]      = {BOLD | REVERSE, {WHITE, BLACK, BOLD},   {231, 16, 0}},
	[ROLE_EXPLORED]    = {0,              {WHITE, BLUE, 0},       {68, 18, 0}},
	[ROLE_FRONTIER]    = {BOLD | REVERSE, {BLACK, YELLOW, 0},     {16, 178, 0}},
};
/* clang-format on */

struct style
style_of(enum role role, enum depth depth)
{
	if (depth == DEPTH_MONO)
		return (struct style){ANY, ANY, styles[role].mono};
	return depth == DEPTH_EIGHT ? styles[role].eight : styles[role].full;
}

/* From 0 to 1, for one of the terminal's 256 colours. */
static double
lightness(int colour)
{
	const int cube = colour - 16, red = cube / 36, green = cube / 6 % 6, blue = cube % 6;

	if (colour >= 232)
		return (colour - 231) / 25.0;
	return (0.3 * (red + (red > 0)) + 0.6 * (green + (green > 0)) + 0.1 * (blue + (blue > 0))) /
	       6;
}

struct style
style_over(struct style style, struct style under, enum depth depth)
{
	enum { PALE_GREY = 252, PALE_BLUE = 117 };

	if (style.paper != KEEP)
		return style;
	style.paper = under.paper;
	/* Dark ink is for sunlit ground. */
	if (depth == DEPTH_FULL && (under.paper == ANY || lightness(under.paper) < 0.37))
		style.ink = style.ink > 16 && style.ink < 232 ? PALE_BLUE : PALE_GREY;
	return style;
}
