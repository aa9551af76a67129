"""The maps: seeded ones, made when first wanted, and real ones, sorted by kind."""

import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from osgeo import gdal, osr
from scipy import fft, ndimage

from harness import settings

gdal.UseExceptions()

CELL_METRES = 30
RASTERS = {".tif", ".tiff", ".hgt", ".asc", ".vrt", ".img"}
ROADS = {".pbf", ".osm", ".geojson", ".gpkg", ".shp"}


@dataclass
class Map:
    name: str
    path: Path
    open: np.ndarray  # true for each cell that a query may begin or end at
    options: list
    friction: np.ndarray = None  # for the peers: cost per cell crossed, 0 for a wall

    @property
    def arguments(self):
        return ["-m", self.path, *self.options]

    @property
    def side(self):
        return max(self.open.shape)

    @cached_property
    def _open_cells(self):
        return np.flatnonzero(self.open)

    def cells(self, rng, count):
        rows, columns = np.unravel_index(rng.choice(self._open_cells, count), self.open.shape)
        return list(zip(columns.tolist(), rows.tolist()))

    def pairs(self, rng, count):
        return list(zip(self.cells(rng, count), self.cells(rng, count)))

    def near(self, across, down):
        """The open cell nearest to these shares of the width and the height."""
        height, width = self.open.shape
        x, y = int(across * width), int(down * height)
        if self.open[y, x]:
            return x, y
        rows, columns = np.nonzero(self.open)
        nearest = np.argmin((columns - x) ** 2 + (rows - y) ** 2)
        return int(columns[nearest]), int(rows[nearest])

    @cached_property
    def crossing(self):
        """The ends of a route across most of the map."""
        return self.near(0.1, 0.2), self.near(0.9, 0.8)


def read_raster(path):
    return gdal.Open(str(path)).ReadAsArray()


def write_raster(path, values):
    height, width = values.shape
    raster = gdal.GetDriverByName("GTiff").Create(str(path), width, height, 1, gdal.GDT_Float32)
    raster.SetGeoTransform((440_000, CELL_METRES, 0, 5_200_000, 0, -CELL_METRES))
    raster.SetProjection("EPSG:32632")
    raster.WriteArray(values)
    return Path(path)


def write_tiles(path, chosen, tile, other):
    """A Moving AI map."""
    height, width = chosen.shape
    tiles = np.full((height, width + 1), ord("\n"), "u1")
    tiles[:, :-1] = np.where(chosen, ord(tile), ord(other))
    header = f"type octile\nheight {height}\nwidth {width}\nmap\n"
    Path(path).write_bytes(header.encode() + tiles.tobytes())
    return Path(path)


def largest_piece(cells):
    pieces, _ = ndimage.label(cells)
    return pieces == 1 + np.argmax(np.bincount(pieces.ravel())[1:])


class Seeded:
    """Features keep their size in cells, so a larger map is more of the same ground."""

    def __init__(self, seed):
        self.seed = seed

    def rng(self, purpose):
        """Each purpose has its own stream, so a row is the same whichever others are run."""
        return np.random.default_rng([self.seed, zlib.crc32(purpose.encode())])

    def _noise(self, purpose, side, wavelength):
        """Mean 0 and deviation 1, with features about so many cells apart."""
        white = self.rng(purpose).standard_normal((side, side), "f4")
        squared = fft.fftfreq(side)[:, None] ** 2 + fft.rfftfreq(side) ** 2
        gain = (1 + wavelength ** 2 * squared.astype("f4")) ** -1.5
        noise = fft.irfft2(fft.rfft2(white) * gain)
        return (noise - noise.mean()) / noise.std()

    @cache
    def friction(self, side):
        values = np.clip(5.5 + self._noise("friction", side, 40), 1, 10)
        return Map(f"friction {side}²", write_raster(f"friction-{side}.tif", values),
                   values > 0, settings(cost__model="friction"), values * CELL_METRES)

    @cache
    def hills(self, side):
        values = 1500 + 120 * self._noise("hills", side, 150)
        return Map(f"hills {side}²", write_raster(f"hills-{side}.tif", values), values > 0, [])

    @cache
    def caves(self, side):
        floor = self._noise("caves", side, 50) < 0.6
        return Map(f"caves {side}²", write_tiles(f"caves-{side}.map", floor, ".", "@"),
                   largest_piece(floor), [], floor.astype("f4"))

    @cache
    def sea(self, side):
        water = self._noise("sea", side, 120) < 0.7
        return Map(f"sea {side}²", write_tiles(f"sea-{side}.map", water, "W", "."),
                   largest_piece(water), settings(mode="ship", search__method="regions"))


def read_heights(path):
    raster = gdal.Open(str(path))
    band = raster.GetRasterBand(1)
    land = (band.GetMaskBand().ReadAsArray() > 0) & (band.ReadAsArray() > 0)
    return Map(path.name, path, largest_piece(land), [])


def read_game(path):
    """A Moving AI map, with the queries of its .scen file and their published lengths."""
    tiles = np.array([list(line) for line in path.read_bytes().split()[7:]], "u1")
    floor = np.isin(tiles, list(b".GS"))
    queries = np.loadtxt(f"{path}.scen", skiprows=1, usecols=range(4, 9), ndmin=2)
    pairs = [((x, y), (to_x, to_y)) for x, y, to_x, to_y in queries[:, :4].astype(int).tolist()]
    return Map(path.name, path, floor, [], floor.astype("f4")), pairs, queries[:, 4]


def road_ends(path):
    """Longitude and latitude of two points on roads, towards opposite corners of the network."""
    source = gdal.OpenEx(str(path), gdal.OF_VECTOR)
    layer = source.GetLayerByName("lines") or source.GetLayer(0)
    if layer.FindFieldIndex("highway", True) >= 0:
        layer.SetAttributeFilter("highway IS NOT NULL")
    lines = (feature.GetGeometryRef().GetPoints() for feature in layer)
    starts = sorted((points[0][:2] for points in lines if points), key=sum)
    degrees = osr.SpatialReference()
    degrees.SetFromUserInput("OGC:CRS84")
    convert = osr.CoordinateTransformation(layer.GetSpatialRef(), degrees)
    return [convert.TransformPoint(*starts[int(share * len(starts))])[:2] for share in (0.02, 0.98)]


def covers(raster, places):
    extent = gdal.Info(str(raster.path), format="json").get("wgs84Extent") or {}
    corners = np.array(extent.get("coordinates", [])).reshape(-1, 2)
    return corners.size > 0 and bool(np.all((corners.min(0) < places) & (places < corners.max(0))))


class Real:
    def __init__(self, paths):
        files = [file for path in paths
                 for file in (sorted(path.rglob("*")) if path.is_dir() else [path])]
        self.heights = [read_heights(file) for file in files if file.suffix in RASTERS]
        self.games = [read_game(file) for file in files if file.suffix == ".map"]
        self.roads = [file for file in files if file.suffix in ROADS]
