# An expedition into half-known country. This is what opens with no map.
#
# Routes are planned on a coarse strategic grid, a leg at a time within range.
# Only the ground near the camp and two old journeys is known; the rest costs
# more, until it is scouted (S) or walked (p). Press s to tune, and F to see all.
map:
  generate:
    seed: 7
    extent: [40km, 40km]
    size: [1024, 1024]
    octaves: 6
    feature_size: 9km
    wetness: 1
    ridges: 0.45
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
    - {centre: camp, radius: 15km}
    - {centre: ford, radius: 11km}
    - {centre: pass, radius: 9km}
travel: {radius: 2.5km}
places:
  camp: "150,800"
  ford: "430,620"
  pass: "620,330"
  summit: "880,200"
start: camp
sample: [ford, pass, summit]
