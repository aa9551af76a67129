# Ships among islands, with no buoys: voyages are planned by regions.
#
# Press Space to run the clock, and v for the regions overlay. Dig a canal or
# build a dam (b, then ~ or .) and the ships pick it up.
map:
  generate:
    seed: 12
    extent: [120km, 72km]
    size: [1000, 600]
    octaves: 6
    feature_size: 14km
    wetness: -10
    sea_level: 800m
cost: {model: distance}
mode: ship
search: {method: regions}
places:
  westhaven: "40,300"
  eastport: "960,300"
  northsound: "500,40"
units:
  ferry: {at: westhaven, beat: [eastport, westhaven]}
  trawler: {at: northsound, beat: [westhaven, eastport, northsound]}
start: westhaven
sample: [eastport]
