# A convoy crosses 50 by 30 km of hexes, among five risks and the weather.
#
# Press c to compare three courses of action, v to shade by risk, e to inspect
# a hex, . and , to move the clock, and D to find the best time to leave.
map:
  generate: {seed: 1}
grid: {shape: hex, hex_radius: 1.2km}
cost: {model: risk}
mode: amphibious
journey: {depart: "10:00", day_night: true}
weather: {storm: true, cyclone: true}
places:
  depot: "xy:6000,6000"
  outpost: "xy:44000,24000"
zones:
  - name: the ambush ground
    circle: {centre: "xy:27000,7000", radius: 3500m}
    channel: humans
    offset: 0.4
  - name: the minefield
    polygon: ["xy:14000,17000", "xy:19000,18500", "xy:18000,22500", "xy:13500,21000"]
    block: true
  - name: the curfew
    rectangle: ["xy:34000,15000", "xy:39000,20000"]
    block: true
    from: "18:00"
    until: "06:00"
    daily: true
start: depot
sample: [outpost]
