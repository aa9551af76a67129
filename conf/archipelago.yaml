# Ships among islands, with no buoys: voyages are planned by regions.
#
# Press Space to run the clock, and v for the regions overlay. An isthmus shuts
# off farside: order a ship there (U, then !) and it is stuck, until you dig a
# canal (b, Space at one end, ~ at the other).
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
  southport: "260,570"
  northsound: "950,60"
  eastcove: "897,566"
  farside: "120,100"
units:
  ferry: {at: northsound, beat: [southport, northsound]}
  trawler: {at: eastcove, beat: [southport, northsound, eastcove]}
start: southport
sample: [northsound]
