#include "io/lettering.h"

#include <string.h>

static const char characters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:-+/";

/* One octal digit for each row, from the top. */
static const uint16_t shapes[] = {
	025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655,
	044447, 057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222, 055557, 055552,
	055775, 055255, 055222, 071247, 075557, 026227, 061247, 061216, 055711, 074616, 034757,
	071222, 075757, 075716, 000002, 000024, 002020, 000700, 002720, 011244,
};

bool
letter_has_dot(uint32_t character, int x, int y)
{
	/* What U+00C0 to U+00DF are without their accents. */
	static const char unaccented[] = "AAAAAAACEEEEIIIIDNOOOOO OUUUUYPS";
	const char *found = NULL;

	if (character >= 0xc0 && character <= 0xff)
		character = (uint32_t)unaccented[character % 32];
	if (character >= 'a' && character <= 'z')
		character -= 'a' - 'A';
	if (character > 0 && character < 0x80)
		found = strchr(characters, (int)character);
	return found != NULL &&
	       (shapes[found - characters] >> ((LETTER_HEIGHT - y) * LETTER_WIDTH - 1 - x) & 1) !=
		       0;
}
