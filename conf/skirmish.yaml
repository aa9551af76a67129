# A raid on a keep, drawn in the Tiled editor.
#
# The shaded ground is one turn's move. Press m for another kind of unit, and s
# for the dials. :overlay seen shows what the tower sees, and :overlay flow the
# way to the cursor; * sends everyone there, and Space sets them going.
map:
  file: skirmish.tmx
  tiles: {grass: 0, bridge: 0, forest: 1, mud: 2, river: water, stone: blocked}
  layers: {height: skirmish-heights.csv}
cost:
  terms:
    hill: {formula: "height > 2 ? 0.5 : 0"}
    seen: {seen_from: tower, range: 7cells, eye: 4m, weight: 2}
range: {turns: true}
mode: soldier
define:
  modes:
    soldier: {budget: 10, speed: 5km/h}
    ranger: {budget: 12, speed: 7km/h, tiles: {forest: 0, river: 3}}
    knight: {budget: 16, speed: 10km/h, tiles: {forest: blocked, mud: 4}}
    ogre: {budget: 8, speed: 3km/h, size: 2, tiles: {mud: 0}}
units:
  ranger: {at: "2,11", mode: ranger}
  knight: {at: "3,16", mode: knight}
  ogre: {at: "0,16", mode: ogre}
start: camp
sample: [treasury]
