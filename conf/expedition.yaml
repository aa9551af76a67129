# An expedition into half-known country. This is what opens with no map.
#
# Routes are planned on a coarse strategic grid, a leg at a time within range.
# Only the ground near the camp and two old journeys is known; the rest costs
# more, until it is scouted (S) or walked (p). Press s to tune, and F to see all.
map:
  generate:
    seed: 5
    extent: [40km, 40km]
    size: [1024, 1024]
    octaves: 6
    feature_size: 7km
    wetness: 0.5
    ridges: 0.3
grid: {size: 256}
cost:
  max_slope: 45deg
  weights: {height: 60, slope: 6}
range: {radius: 12km}
skills: {navigation: 2}
knowledge:
  sight: 3km
  scouting: 5km
  known:
    - {centre: camp, radius: 16km}
    - {centre: pass, radius: 16km}
    - {centre: lake, radius: 9km}
travel: {radius: 2500m}
places:
  camp: "130,900"
  pass: "440,680"
  lake: "560,400"
  cairn: "200,170"
  inlet: "900,580"
start: camp
sample: [pass, lake, cairn]
