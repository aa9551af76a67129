/* point_file.c - stops from a file of any kind. */
#include "vectors/vector.h"

int
point_file_read(const char *path, const struct georef *georef, struct point_file *file,
		struct error *err)
{
	const size_t before = file->points.count;
	const bool is_csv = text_ends(path, ".csv") || text_ends(path, ".tsv") ||
			    text_ends(path, ".txt");

	if ((is_csv ? point_table_read_csv : vector_read_points)(path, georef, file, err) < 0)
		return -1;
	return file->points.count > before ? 0 : error_set(err, "%s holds no points", path);
}
