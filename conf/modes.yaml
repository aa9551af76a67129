# Modes: ways to travel. Choose one with, say, `mode: ship`, and add your own
# under the same key in your own file.
#
#   surfaces       what it may enter: ground, water and wall
#   speed          used outside the walking models, unless journey.speed is set
#   roads.use      whether it takes roads at all
#   roads.only     the only classes it takes, as OpenStreetMap's highway tag
#   roads.except   classes it never takes
#   roads.one_way  whether one-way roads bind it
define:
  modes:
    foot:
      surfaces: [ground]
      speed: 5km/h
      roads:
        except: &not_on_foot [motorway, motorway_link, construction, proposed]
    ship:
      surfaces: [water]
      speed: 20km/h
      roads: {use: false}
    amphibious:
      surfaces: [ground, water]
      speed: 5km/h
      roads: {except: *not_on_foot}
    ghost:
      surfaces: [ground, wall]
      speed: 5km/h
      roads: {except: *not_on_foot}
    vehicle:
      surfaces: [ground]
      speed: 30km/h
      roads:
        except: [footway, path, steps, pedestrian, cycleway, bridleway,
                 construction, proposed]
        one_way: true
