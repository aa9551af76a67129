# A town on a river, with roads to build and demolish.
#
# Press b to build: Space marks a corner, d draws a road to the cursor, and x
# demolishes one. A road over the river is a bridge. Then r replans the route,
# and Space sets the carter and the miller going.
map:
  file: town.txt
  cell_size: 10m
  tiles: {T: 2}
roads:
  lines:
    - {name: High Street, points: ["0,20", "28,20", "40,20", "57,21"]}
    - {name: Church Lane, points: ["10,0", "10,20", "11,31"]}
    - {name: Mill Road, points: ["19,20", "19,32", "26,36"]}
    - {name: Orchard Way, points: ["41,20", "39,9", "56,9"]}
    - {name: Back Lane, points: ["2,9", "28,10"]}
places:
  church: "6,8"
  mill: "26,36"
  farm: "53,33"
units:
  carter: {at: "2,20", mode: vehicle, beat: ["55,21", "2,20"]}
  miller: {at: mill, beat: [church, mill]}
start: church
sample: [mill, farm]
