#include "io/crs.h"

#include <pthread.h>
#include <stdlib.h>

#include "io/gdal.h"

/* A projection this near to true scale everywhere is taken at face value. */
#define NEAR_ENOUGH 1e-3

/* What WGS 84 is converted with: the map's own CRS, then each zone north, and each south. */
enum { FRAME_OWN, FRAME_COUNT = 1 + 2 * UTM_ZONES };
enum conversion { TO_GEO, FROM_GEO };

struct crs {
	struct projection projection; /* first, so that each leads to the other */
	OGRSpatialReferenceH reference;
	bool geographic;
	/* Two for each frame, by direction. They are slow to make, so they wait for a first use. */
	OGRCoordinateTransformationH *transforms;
	pthread_mutex_t lock; /* as any thread may convert a point */
	struct metric *samples;
};

/* What is needed to find how far apart two nearby positions are. */
struct surveyor {
	const struct georef *georef;
	OGRCoordinateTransformationH to_angles; /* NULL if they are angles already */
	double radians, major, eccentricity; /* in a unit; metres; squared */
};

/* NULL if there is none. */
static OGRCoordinateTransformationH
transform_of(const struct crs *crs, int frame, enum conversion way)
{
	OGRCoordinateTransformationH *transform = &crs->transforms[2 * frame + (int)way];

	if (*transform == NULL) {
		OGRSpatialReferenceH ends[] = {
			frame == FRAME_OWN
				? crs->reference
				: gdal_crs(label_format("+proj=utm +datum=WGS84 +zone=%d%s",
							(frame - 1) % UTM_ZONES + 1,
							frame > UTM_ZONES ? " +south" : "")
						   .text),
			gdal_crs(SRS_WKT_WGS84_LAT_LONG)};

		*transform = gdal->OCTNewCoordinateTransformation(ends[way], ends[1 - way]);
		if (frame != FRAME_OWN)
			gdal->OSRRelease(ends[0]);
		gdal->OSRRelease(ends[1]);
	}
	return *transform;
}

static bool
convert(const struct projection *projection, int frame, enum conversion way, struct vec *at)
{
	struct crs *crs = (struct crs *)projection;
	OGRCoordinateTransformationH transform;
	bool done;

	gdal_enter();
	pthread_mutex_lock(&crs->lock);
	transform = transform_of(crs, frame, way);
	done = transform != NULL && gdal->OCTTransform(transform, 1, &at->x, &at->y, NULL) != 0;
	pthread_mutex_unlock(&crs->lock);
	return done && isfinite(at->x + at->y);
}

static bool
to_geo(const struct projection *projection, struct vec *at)
{
	if (!convert(projection, FRAME_OWN, TO_GEO, at))
		return false;
	at->x = remainder(at->x, 360);
	return true;
}

static bool
from_geo(const struct projection *projection, struct vec *at)
{
	return convert(projection, FRAME_OWN, FROM_GEO, at);
}

static bool
to_utm(const struct projection *projection, struct utm_zone zone, struct vec *at)
{
	return convert(projection, zone.number + UTM_ZONES * utm_is_south(zone), FROM_GEO, at);
}

static bool
from_utm(const struct projection *projection, struct utm_zone zone, struct vec *at)
{
	return convert(projection, zone.number + UTM_ZONES * utm_is_south(zone), TO_GEO, at);
}

void
crs_place(const struct georef *georef, struct vec *at, size_t count)
{
	enum { BATCH = 256 };
	const struct crs *crs = (const struct crs *)georef->projection;
	OGRCoordinateTransformationH transform = transform_of(crs, FRAME_OWN, FROM_GEO);
	/* A map in degrees may count longitude from 0 to 360. */
	const double meridian = crs->geographic
					? georef_to_map(georef, (struct vec){georef->width / 2.0,
									     georef->height / 2.0})
						  .x
					: NAN;

	for (size_t done = 0; done < count; done += BATCH) {
		const int some = (int)(count - done < BATCH ? count - done : BATCH);
		double x[BATCH], y[BATCH];

		for (int i = 0; i < some; i++) {
			x[i] = transform != NULL ? at[done + i].x : NAN;
			y[i] = at[done + i].y;
		}
		if (transform != NULL)
			gdal->OCTTransform(transform, some, x, y, NULL);
		for (int i = 0; i < some; i++)
			at[done + i] = georef_cells_of(georef, (struct vec){x[i], y[i]}, meridian);
	}
}

int
crs_open(const char *definition, struct crs **out, struct error *err)
{
	OGRSpatialReferenceH reference;
	struct crs *crs;
	const char *name;
	char *wkt = NULL;

	if (gdal_load(err) < 0)
		return -1;
	reference = gdal_crs(definition);
	if (strchr(definition, '[') != NULL)
		wkt = gdal->CPLStrdup(definition);
	if (reference == NULL ||
	    (wkt == NULL && gdal->OSRExportToWkt(reference, &wkt) != OGRERR_NONE)) {
		gdal->VSIFree(wkt);
		if (reference != NULL)
			gdal->OSRRelease(reference);
		return error_set(err, "\"%.*s\" is not a known CRS; give a code such as EPSG:32611",
				 CLIPPED(definition, 80));
	}
	name = gdal->OSRGetName(reference);
	crs = memory_new(1, sizeof(*crs));
	crs->projection = (struct projection){to_geo, from_geo, name != NULL ? name : "unnamed CRS",
					      wkt,    to_utm,	from_utm};
	crs->reference = reference;
	pthread_mutex_init(&crs->lock, NULL);
	crs->transforms = memory_new((size_t)2 * FRAME_COUNT, sizeof(*crs->transforms));
	*out = crs;
	return 0;
}

void
crs_close(struct crs *crs)
{
	if (crs == NULL)
		return;
	gdal_enter();
	pthread_mutex_destroy(&crs->lock);
	for (int i = 0; i < 2 * FRAME_COUNT; i++)
		if (crs->transforms[i] != NULL)
			gdal->OCTDestroyCoordinateTransformation(crs->transforms[i]);
	gdal->VSIFree((void *)crs->projection.definition);
	gdal->OSRRelease(crs->reference);
	free(crs->transforms);
	free(crs->samples);
	free(crs);
}

/* Metres east and north from one position to another beside it. */
static struct vec
ground_offset(const struct surveyor *surveyor, struct vec from, struct vec to)
{
	struct vec a = georef_to_map(surveyor->georef, from),
		   b = georef_to_map(surveyor->georef, to);
	struct vec ends[2];
	double latitude, flattened;

	if (surveyor->to_angles != NULL &&
	    (gdal->OCTTransform(surveyor->to_angles, 1, &a.x, &a.y, NULL) == 0 ||
	     gdal->OCTTransform(surveyor->to_angles, 1, &b.x, &b.y, NULL) == 0))
		return (struct vec){NAN, NAN};
	ends[0] = vec_scale(a, surveyor->radians);
	ends[1] = vec_scale(b, surveyor->radians);
	latitude = clamp((ends[0].y + ends[1].y) / 2, RADIANS(-89.999), RADIANS(89.999));
	flattened = 1 - surveyor->eccentricity * sin(latitude) * sin(latitude);
	return (struct vec){remainder(ends[1].x - ends[0].x, 2 * M_PI) * cos(latitude) *
				    surveyor->major / sqrt(flattened),
			    (ends[1].y - ends[0].y) * surveyor->major *
				    (1 - surveyor->eccentricity) / pow(flattened, 1.5)};
}

/* At some shares of the way across and down the map. NaN off the globe. */
static struct metric
true_metric(const struct surveyor *surveyor, double across, double down)
{
	/* Short enough to be straight even near a pole; off centre so as to miss one. */
	const double step = 0.01;
	const struct vec at = {0.3 + across * (surveyor->georef->width - 0.6),
			       down * surveyor->georef->height};
	const struct vec x = {step / 2, 0}, y = {0, step / 2};

	return metric_of(
		vec_scale(ground_offset(surveyor, vec_sub(at, x), vec_add(at, x)), 1 / step),
		vec_scale(ground_offset(surveyor, vec_sub(at, y), vec_add(at, y)), 1 / step));
}

static bool
is_like(struct metric a, struct metric b, double tolerance)
{
	return fabs(sqrt(a.xx / b.xx) - 1) <= tolerance &&
	       fabs(sqrt(a.yy / b.yy) - 1) <= tolerance &&
	       fabs(a.xy - b.xy) <= 2 * tolerance * sqrt(b.xx * b.yy);
}

static bool
is_true_to_scale(const struct surveyor *surveyor)
{
	for (int i = 0; i < 9; i++) {
		const struct metric metric = true_metric(surveyor, (i % 3) / 2.0,
							 floor(i / 3.0) / 2);

		if (!isnan(metric.xx + metric.yy) &&
		    !is_like(metric, surveyor->georef->middle, NEAR_ENOUGH))
			return false;
	}
	return true;
}

static void
sample_metric(struct crs *crs, const struct surveyor *surveyor, struct georef *georef)
{
	const double last = GEOREF_SAMPLES - 1;
	const struct metric middle = true_metric(surveyor, 0.5, 0.5);

	if (metric_determinant(middle) > 0)
		georef->middle = middle;
	crs->samples = memory_new((size_t)GEOREF_SAMPLES * GEOREF_SAMPLES, sizeof(*crs->samples));
	for (int row = 0; row < GEOREF_SAMPLES; row++) {
		struct metric *samples = crs->samples + (ptrdiff_t)row * GEOREF_SAMPLES;

		for (int column = 0; column < GEOREF_SAMPLES; column++) {
			const struct metric metric = true_metric(surveyor, column / last,
								 row / last);

			samples[column] = metric_determinant(metric) > 0 ? metric : georef->middle;
			georef->varies_by_column |= !is_like(samples[column], samples[0], 1e-5);
		}
	}
	georef->samples = crs->samples;
}

/* A map of the whole world may repeat its first column as its last. */
static int
columns_in_a_turn(const struct georef *georef)
{
	enum { SMALLEST = 4 };
	const double parallel = georef_cell_sides(georef).x * georef->width;

	for (int turn = georef->width;
	     turn >= georef->width - 1 && turn >= SMALLEST && parallel > 5e6; turn--) {
		bool meets = true;

		for (int i = 1; i < 4 && meets; i++) {
			struct vec first, last;

			/* Just inside the edges, where every projection still works. */
			meets = georef_to_geo(georef, (struct vec){0.501, georef->height * i / 4.0},
					      &first) &&
				georef_to_geo(georef,
					      (struct vec){turn - 0.501, georef->height * i / 4.0},
					      &last) &&
				fabs(fabs(remainder(last.x - first.x, 360)) * turn / 360 - 1) <
					0.05 &&
				fabs(last.y - first.y) < 1e-6;
		}
		if (meets)
			return turn;
	}
	return 0;
}

int
crs_measure(struct crs *crs, struct georef *georef, struct error *err)
{
	const bool geographic = gdal->OSRIsGeographic(crs->reference) != 0;
	const double *t = georef->transform;
	const double unit = geographic ? 1 : gdal->OSRGetLinearUnits(crs->reference, NULL);
	struct surveyor surveyor = {.georef = georef};
	OGRSpatialReferenceH angles;

	georef->middle = metric_of((struct vec){t[1] * unit, t[4] * unit},
				   (struct vec){t[2] * unit, t[5] * unit});
	/* A site grid has a unit, but no place on the globe. */
	if (!geographic && gdal->OSRIsProjected(crs->reference) == 0)
		return 0;
	georef->projection = &crs->projection;
	crs->geographic = geographic;
	angles = gdal->OSRCloneGeogCS(crs->reference);
	gdal->OSRSetAxisMappingStrategy(angles, OAMS_TRADITIONAL_GIS_ORDER);
	surveyor.radians = gdal->OSRGetAngularUnits(angles, NULL);
	surveyor.major = gdal->OSRGetSemiMajor(angles, NULL);
	surveyor.eccentricity = 1 - pow(gdal->OSRGetSemiMinor(angles, NULL) / surveyor.major, 2);
	if (!geographic)
		surveyor.to_angles = gdal->OCTNewCoordinateTransformation(crs->reference, angles);
	gdal->OSRRelease(angles);
	if (geographic &&
	    fabs(georef_to_map(georef, (struct vec){georef->width / 2.0, georef->height / 2.0}).y *
		 surveyor.radians) > M_PI / 2)
		return error_set(
			err,
			"its CRS, %s, is in degrees, but its coordinates are not; correct the CRS",
			crs->projection.name);
	if (geographic || (surveyor.to_angles != NULL && !is_true_to_scale(&surveyor)))
		sample_metric(crs, &surveyor, georef);
	if (surveyor.to_angles != NULL)
		gdal->OCTDestroyCoordinateTransformation(surveyor.to_angles);
	georef->turn = columns_in_a_turn(georef);
	return 0;
}

double
crs_height_unit(const struct crs *crs, const char **name, bool *declared)
{
	char *unit = NULL;
	double metres = 1;

	*declared = gdal->OSRIsCompound(crs->reference) != 0;
	if (*declared)
		metres = gdal->OSRGetTargetLinearUnits(crs->reference, "VERT_CS", &unit);
	else if (gdal->OSRIsGeographic(crs->reference) == 0)
		metres = gdal->OSRGetLinearUnits(crs->reference, &unit);
	*name = unit != NULL ? unit : "metre";
	return metres;
}
