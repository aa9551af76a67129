"""scikit-image's MCP_Geometric over a raster. It is used as boost_graph is for a field."""

import sys
import time

import numpy as np
from skimage.graph import MCP_Geometric

source, columns, rows, out, x, y = sys.argv[1:]
search = MCP_Geometric(np.fromfile(source, "f4").reshape(int(rows), int(columns)))
began = time.perf_counter()
costs, _ = search.find_costs([(int(y), int(x))])
print(1000 * (time.perf_counter() - began))
costs.astype("f4").tofile(out)
