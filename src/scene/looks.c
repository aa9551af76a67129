#include "scene/looks.h"

/* clang-format off */
const struct area_look paint_looks[PAINT_COUNT] = {
	[PAINT_NONE]     = {NULL,          {0x000000, 0xffffff}, ' ', SCATTER_NONE},
	[PAINT_GAP]      = {"no data",     {0x1c1c1c, 0xffffff}, 'X', SCATTER_DOTTED},
	[PAINT_GROUND]   = {NULL,          {0x4e4e4e, 0xc8c8c8}, ' ', SCATTER_NONE},
	[PAINT_COLOURED] = {NULL,          {0x87af87, 0x87af87}, ' ', SCATTER_NONE},
	[PAINT_FLOOR]    = {"floor",       {0x262626, 0xeeeeee}, '.', SCATTER_DOTTED},
	[PAINT_ROUGH]    = {"rough",       {0xaf875f, 0xaf875f}, ',', SCATTER_DOTTED},
	[PAINT_TOWN]     = {NULL,          {0x5a5656, 0xd2c6c2}, ' ', SCATTER_NONE},
	[PAINT_ICE]      = {"ice",         {0x87afaf, 0xd7ffff}, '_', SCATTER_SPARSE},
	[PAINT_WOODS]    = {"woods",       {0x5faf5f, 0xafd0a8}, '"', SCATTER_SPARSE},
	[PAINT_TILE]     = {NULL,          {0x005f00, 0xafd7af}, ' ', SCATTER_SOLID},
	[PAINT_WET]      = {NULL,          {0x5f87af, 0xafd7ff}, '~', SCATTER_DOTTED},
	[PAINT_WATER]    = {"water",       {0x005faf, 0x87c8ff}, '~', SCATTER_SOLID},
	[PAINT_RUBBLE]   = {"partly wall", {0x6c6c6c, 0x8a8a8a}, '%', SCATTER_SOLID},
	[PAINT_WALL]     = {"wall",        {0xa8a8a8, 0x444444}, '#', SCATTER_SOLID},
};

const struct area_look veil_looks[VEIL_COUNT] = {
	[VEIL_UNKNOWN]  = {"unknown",  {0x5f5f87, 0xafafd7}, '?', SCATTER_SPARSE},
	[VEIL_STORM]    = {"storm",    {0x87afaf, 0x87afaf}, '`', SCATTER_DOTTED},
	[VEIL_SAFER]    = {"safer",    {0x5fd787, 0x5fd787}, '_', SCATTER_DOTTED},
	[VEIL_RISK]     = {"risky",    {0xd7875f, 0xffaf5f}, '!', SCATTER_DOTTED},
	[VEIL_CLOSED]   = {"closed",   {0x875f87, 0xd787af}, 'x', SCATTER_SOLID},
	[VEIL_EXPLORED] = {"explored", {0x5f87d7, 0x87afff}, ',', SCATTER_SOLID},
	[VEIL_FRONTIER] = {"frontier", {0xffd700, 0xffaf00}, 'o', SCATTER_SOLID},
};

const struct line_look line_looks[LINE_STYLES] = {
	[LINE_CONTOUR]   = {"contour",      {0x87875f, 0xd7af87}, '.',  0, 0, 0.7F},
	[LINE_HEX]       = {"hex",          {0x8a8a8a, 0x585858}, '.',  0, 0, 0.7F},
	[LINE_STREAM]    = {NULL,           {0x5f87d7, 0x5f87ff}, '~',  0, 0, 0.9F},
	[LINE_BARRIER]   = {"cliff, fence", {0xaf87af, 0x5f005f}, '#',  0, 0, 1},
	[LINE_RIVER]     = {"river",        {0x00afff, 0x0087d7}, '~',  0, 0, 1.5F},
	[LINE_FERRY]     = {"ferry",        {0x87d7ff, 0x005faf}, ':',  2, 4, 1.2F},
	[LINE_PATH]      = {"path",         {0xd7af87, 0x875f00}, ':',  1, 2, 1.3F},
	[LINE_TRACK]     = {"track",        {0xd7af87, 0x875f00}, ':',  3, 4, 1.6F},
	[LINE_STREET]    = {NULL,           {0xa8a8a8, 0x626262}, '=',  0, 0, 1.1F},
	[LINE_ROAD]      = {"road",         {0xd0d0d0, 0x444444}, '=',  0, 0, 1.8F},
	[LINE_MAIN_ROAD] = {"main road",    {0xffffff, 0x121212}, '=',  0, 0, 2.6F},
	[LINE_ISOCHRONE] = {"equal time",   {0x87ffff, 0x5f00af}, '+',  0, 0, 1.8F},
	[LINE_IDLE_ZONE] = {"zone, later",  {0xff87d7, 0xaf005f}, 'z',  2, 4, 1.5F},
	[LINE_RANGE]     = {"range",        {0x87ffff, 0x0000d7}, '\'', 1, 3, 1.5F},
	[LINE_RECORDED]  = {"recorded",     {0xff87ff, 0x870087}, ';',  0, 0, 2.5F},
	[LINE_FORMER]    = {"as it was",    {0xffd7d7, 0x875f5f}, ';',  1, 2, 2},
	[LINE_OTHER]     = {"other route",  {0xd787ff, 0x5f00d7}, 0,    0, 0, 3},
	[LINE_PREVIEW]   = {"preview",      {0xffff00, 0xd700af}, '*',  0, 0, 2.5F},
	[LINE_WALK]      = {"being walked", {0x5fffff, 0x008787}, 0,    0, 0, 3},
	[LINE_STALE]     = {"stale leg",    {0xffaf00, 0xd75f00}, 0,    0, 0, 4.5F},
	[LINE_ROUTE]     = {"route",        {0xff5f5f, 0xd70000}, 0,    0, 0, 4.5F},
};

#define PLATED(name, symbol, ink, plate) {name, symbol, symbol, {ink, ink}, plate, true, false, 0, 0}
const struct mark_look mark_looks[MARK_KINDS] = {
	[MARK_TRAVELLER]      = PLATED("you", '@', 0x000000, 0xffffff),
	[MARK_PROGRESS]       = PLATED("you, by then", '$', 0xffffff, 0xd700af),
	[MARK_NUMBER]         = PLATED(NULL, '1', 0xffffff, 0xd70000),
	[MARK_UNIT]           = PLATED("unit", 'U', 0x000000, 0x87ff5f),
	[MARK_STUCK]          = PLATED("stuck unit", 'U', 0x000000, 0xffaf00),
	[MARK_WAYPOINT]       = PLATED("waypoint", '1', 0x000000, 0xffffff),
	[MARK_OTHER_WAYPOINT] = PLATED(NULL, '1', 0xffffff, 0x5f00af),
	[MARK_CORNER]         = PLATED("corner", '+', 0x000000, 0xffff00),
	[MARK_LINK]           = PLATED("stairs, link", '&', 0xffffff, 0x8700af),
	[MARK_OVERRIDE]       = PLATED("override", '!', 0xffffff, 0x8700af),
	[MARK_BUOY]           = PLATED("buoy", 'o', 0x000000, 0x5fffff),
	[MARK_TURN]           = PLATED("turn's end", ')', 0x000000, 0x5fd7ff),
	[MARK_BLOCKED]        = PLATED("blocked", '!', 0xffff00, 0x5f0000),
	[MARK_ARROW]          = PLATED(NULL, '>', 0xffffff, 0xd70000),
	[MARK_WARNING]   = {NULL,    0,      0,   {0x000000, 0x000000}, 0xffaf00, false, false, 0, 12},
	[MARK_OWN_PLACE] = {"place", 0x25c6, 'o', {0xffffff, 0x000000}, 0, true,  false, 0,   0},
	[MARK_HOUR]      = {NULL,    0,      0,   {0xffffff, 0xffffff}, 0x5f0000, true, false, 0, 4},
	[MARK_ZONE]      = {NULL,    0,      0,   {0xffd7ff, 0x5f0000}, 0, false, true,  0,   0},
	[MARK_TOWN]      = {NULL,    0x2022, 'o', {0xffffff, 0x000000}, 0, true,  false, 260, 0},
	[MARK_ISOCHRONE] = {NULL,    0,      0,   {0x87ffff, 0x5f00af}, 0, true,  true,  150, 12},
	[MARK_PEAK]      = {"peak",  0x25b2, 'A', {0xffd7af, 0x5f0000}, 0, false, false, 900, 18},
	[MARK_HUT]       = {"hut",   0x2302, 'H', {0x87ff87, 0x005f00}, 0, false, false, 900, 0},
	[MARK_PLACE]     = {NULL,    0x00b7, 'o', {0xd0d0d0, 0x3a3a3a}, 0, false, false, 700, 0},
	[MARK_WIND]      = {"wind",  0x2197, 'w', {0xd7ffff, 0x00005f}, 0, true,  false, 0,   0},
	[MARK_FLOW]      = {NULL,    0x2197, '>', {0x87ffff, 0x00005f}, 0, false, false, 0,   0},
	[MARK_HEIGHT]    = {NULL,    0,      0,   {0xd7d7af, 0x5f5f00}, 0, false, true,  500, 22},
};
/* clang-format on */

static double
channel_of(uint32_t colour, int channel)
{
	return colour >> 8 * channel & 0xff;
}

uint32_t
colour_mix(uint32_t from, uint32_t to, double share)
{
	uint32_t mixed = 0;

	for (int i = 0; i < 3; i++)
		mixed |= (uint32_t)(channel_of(from, i) * (1 - share) + channel_of(to, i) * share +
				    0.5)
			 << 8 * i;
	return mixed;
}

double
colour_luminance(uint32_t colour)
{
	return 0.3 * channel_of(colour, 2) + 0.59 * channel_of(colour, 1) +
	       0.11 * channel_of(colour, 0);
}

/* The same is added to each channel, so that a palette's steps keep its hue. */
static uint32_t
brighten(uint32_t colour, int by)
{
	uint32_t lit = 0;

	for (int i = 0; i < 3; i++)
		lit |= (uint32_t)int_clamp((int)(colour >> 8 * i & 0xff) + by, 0, 255) << 8 * i;
	return lit;
}

static uint32_t
unlit_colour(const struct scene *scene, struct pixel pixel, enum theme theme)
{
	static const uint32_t bands[] = {0x5faf5f, 0x87af87, 0xafaf87, 0xd7af87, 0xbcbcbc};
	static const themed_colour tiles[] = {{0x005f00, 0xafd7af}, {0x875f00, 0xd7af87},
					      {0x5f5f87, 0xafafd7}, {0x5f005f, 0xd7afd7},
					      {0x5f5f00, 0xd7d787}, {0x5f0000, 0xffafaf}};
	/* On floor; and on other ground, which shows through it. */
	static const themed_colour reached[] = {{0x005f5f, 0xafffff}, {0x5f8787, 0x87d7d7}};
	const size_t count = COUNT_OF(bands);
	const double band = clamp(pixel.tone * (double)count / 256 - 0.5, 0, (double)count - 1.001);

	if (pixel.tint != 0)
		return brighten(scene->key.swatches[pixel.tint - 1].colour,
				theme == THEME_LIGHT ? 45 : 28);
	if (pixel.reached && pixel.paint > PAINT_GAP)
		return reached[pixel.tile != 0 || !pyramid_is_tiled(scene->pyramid)][theme];
	if (pixel.paint == PAINT_TILE)
		return tiles[(size_t)scene->pyramid->world->source->tile_kinds.at[pixel.tile - 1]
				     .hue %
			     COUNT_OF(tiles)][theme];
	if (pixel.paint == PAINT_FLOOR && pyramid_has_relief(scene->pyramid))
		return brighten(paint_looks[PAINT_FLOOR].colour[theme],
				(theme == THEME_DARK ? 1 : -1) * pixel.tone / 5);
	if (pixel.paint == PAINT_ROUGH)
		return colour_mix(paint_looks[PAINT_FLOOR].colour[theme],
				  paint_looks[PAINT_ROUGH].colour[theme], pixel.tone / 255.0);
	/* Under an overlay, colour is kept for what that shows. */
	if (scene->key.count > 0 && pixel.paint > PAINT_GROUND && pixel.paint < PAINT_TILE &&
	    pixel.paint != PAINT_FLOOR)
		return paint_looks[PAINT_GROUND].colour[theme];
	if (pixel.paint == PAINT_COLOURED)
		return colour_mix(bands[(int)band], bands[(int)band + 1],
				  scene->printed ? band - floor(band) : round(band - floor(band)));
	return paint_looks[pixel.paint].colour[theme];
}

uint32_t
pixel_colour(const struct scene *scene, struct pixel pixel, enum theme theme)
{
	uint32_t colour = unlit_colour(scene, pixel, theme);
	int light = pixel.light *
		    (pixel.paint == PAINT_COLOURED && scene->key.count == 0 ? 64 : 54) / 127;

	if (pixel.veil == VEIL_UNKNOWN && pixel.tint == 0 && pixel.paint < PAINT_WATER)
		colour = veil_looks[VEIL_UNKNOWN].colour[theme];
	else if (pixel.veil > VEIL_UNKNOWN)
		colour = (pixel.paint < PAINT_WATER &&
			  !(scene->printed && pixel.veil == VEIL_STORM)) ||
					 pixel.veil == VEIL_FRONTIER
				 ? veil_looks[pixel.veil].colour[theme]
				 : colour_mix(colour, veil_looks[pixel.veil].colour[theme], 0.4);
	if (pixel.veil != VEIL_NONE || pixel.reached)
		light = light * 2 / 3;
	return brighten(colour,
			light - (scene->night && pixel.tint == 0 && pixel.veil <= VEIL_UNKNOWN &&
						 pixel.paint > PAINT_GAP
					 ? (int)colour_luminance(colour) * 2 / 5
					 : 0));
}

uint32_t
plate_colour(enum line_style style, int number)
{
	static const uint32_t numbered[] = {0xff0000, 0x0087ff, 0xd700d7, 0xd75f00, 0x00af00};

	if (number > 0)
		return numbered[(size_t)(number - 1) % COUNT_OF(numbered)];
	return style == LINE_ROUTE ? numbered[0] : line_looks[style].colour[THEME_LIGHT];
}

uint32_t
line_colour(enum line_style style, int number, enum theme theme)
{
	return number > 0 ? plate_colour(style, number) : line_looks[style].colour[theme];
}
