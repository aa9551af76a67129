# Modes: ways to travel. Choose one with, say, `mode: ship`, and add your own
# under the same key in your own file.
#
#   surfaces         what it may enter: ground, water and wall
#   speed            on the level; a walker with none has its model's, or 5km/h
#   walks            whether its speed follows the gradient, as a walker's does;
#                    by default, if it enters ground at 10km/h or less
#   max_slope        the steepest ground that it crosses off roads
#   roads.use        whether it takes roads at all
#   roads.keep       whether it keeps to roads when roads.file is set
#   roads.classes    the classes of osm.yaml that it takes
#   roads.only       the only classes that it takes, your own included
#   roads.except     classes that it never takes
#   roads.speeds     its speed on each class
#   roads.one_way    whether the oneway tag binds it
#   roads.access     the access keys that it obeys, the most specific first
#   roads.closed_by  tags that close a way, or a barrier on one, unless one of
#                    its keys other than `access` allows it; several tags in one
#                    item must all be there
#
# A mode without classes, access or closed_by has those of foot if it walks, and
# otherwise those of vehicle.
define:
  modes:
    foot:
      surfaces: [ground]
      walks: true
      roads:
        # As GraphHopper allows, with via ferratas, which roads.hardest closes.
        # OSRM also leaves out trunk roads, cycleways and bridleways.
        classes: [path, footway, steps, pedestrian, bridleway, cycleway, track, platform, pier,
                  via_ferrata, living_street, residential, service, road, unclassified,
                  tertiary, tertiary_link, secondary, secondary_link, primary, primary_link,
                  trunk, trunk_link, ferry]
        access: [foot, "access:foot", access]
        closed_by: [motorroad=yes, impassable=yes, locked=yes, barrier=fence, barrier=wall]
    ship:
      surfaces: [water]
      speed: 20km/h
      roads: {use: false}
    amphibious:
      surfaces: [ground, water]
    ghost:
      surfaces: [ground, wall]
    vehicle:
      surfaces: [ground]
      speed: 30km/h
      walks: false
      max_slope: 20deg
      roads:
        keep: true
        one_way: true
        # Firm tracks are taken, as GraphHopper takes them; OSRM takes none.
        classes: [motorway, motorway_link, trunk, trunk_link, primary, primary_link, secondary,
                  secondary_link, tertiary, tertiary_link, unclassified, road, residential,
                  living_street, service, track, ferry]
        # Averages with bends and junctions, near to OSRM's.
        speeds: {motorway: 95km/h, motorway_link: 45km/h, trunk: 80km/h, trunk_link: 40km/h,
                 primary: 60km/h, primary_link: 30km/h, secondary: 50km/h,
                 secondary_link: 25km/h, tertiary: 40km/h, tertiary_link: 20km/h, road: 40km/h,
                 unclassified: 25km/h, residential: 25km/h, living_street: 10km/h,
                 service: 15km/h, track: 15km/h}
        access: [motorcar, "access:motorcar", motor_vehicle, "access:motor_vehicle", vehicle,
                 "access:vehicle", access]
        closed_by:
          - tracktype=grade4
          - tracktype=grade5
          - smoothness=impassable
          - impassable=yes
          - service=emergency_access
          # A ferry that mentions only walkers or bicycles takes no cars.
          - route=ferry foot=*
          - route=ferry bicycle=*
          # A plain gate is taken to open; these do not.
          - locked=yes
          - barrier=bollard
          - barrier=block
          - barrier=chain
          - barrier=cycle_barrier
          - barrier=motorcycle_barrier
          - barrier=jersey_barrier
          - barrier=bus_trap
          - barrier=sump_buster
          - barrier=stile
          - barrier=turnstile
          - barrier=full-height_turnstile
          - barrier=kissing_gate
          - barrier=log
          - barrier=debris
          - barrier=fence
          - barrier=wall
