# Three floors, their staff, and a ghost that walks through walls.
#
# Press < and > to change floor, and Space to run the clock. U selects a unit,
# ! orders it to the cursor and G makes it guard. Build a wall (b, then w) in a
# unit's way, and it goes round.
map:
  levels: [facility-0.txt, facility-1.txt, facility-2.txt]
  cell_size: 2m
links:
  - {name: lift, from: "15,9@0", to: "15,9@2", cost: 120, duration: 90s}
  - {name: chute, from: "2,2@2", to: "2,2@0", cost: 4, one_way: true, modes: [foot]}
places:
  lobby: "4,16"
  lab: "24,3"
  archive: "3,15@1"
  vault: "15,16@2"
units:
  guard: {at: "5,9", beat: ["26,9", "3,9"]}
  doctor: {at: "22,4", duty: wander}
  clerk: {at: "4,14@1", duty: wander}
  spectre: {at: "12,3", mode: ghost, duty: wander}
start: lobby
sample: [archive, vault]
