# What OpenStreetMap's tags mean. Replace any of it under the same keys in your
# own file. Who may go where is in modes.yaml.
#
# A tag is written key=value, or key=* for any value.
define:
  osm:
    # The classes of way, and what directions call them. A class with `motors`
    # is a road for motors, so walkers keep out of its long tunnels. Drawn
    # roads may use these classes too. On the map, one looks like a path unless
    # it says otherwise.
    classes:
      motorway: {word: motorway, motors: true, look: main}
      motorway_link: &road {word: road, motors: true, look: road}
      trunk: &main {word: road, motors: true, look: main}
      trunk_link: *road
      primary: *main
      primary_link: *road
      secondary: *main
      secondary_link: *road
      tertiary: *road
      tertiary_link: *road
      unclassified: *road
      road: *road
      service: {word: road, motors: true, look: street}
      residential: &street {word: street, motors: true, look: street}
      living_street: *street
      pedestrian: {word: street, look: street}
      track: {word: track, look: track}
      path: path
      footway: path
      bridleway: path
      cycleway: path
      platform: {word: path, look: hidden}
      pier: pier
      steps: steps
      via_ferrata: via ferrata
      ferry: {word: ferry, look: ferry}
      # These are not there to be taken, so no mode lists them.
      construction: &unbuilt {word: road, look: hidden}
      proposed: *unbuilt
    # Ways with no highway tag that count as one, with their value as the class.
    other_ways: [route=ferry, man_made=pier, railway=platform]
    ferry_speed: 10km/h # for a ferry with no duration
    # An unnamed way takes the name of such a route that runs along it.
    routes: [route=hiking, route=foot]

    # Values of a mode's access keys. Any other, such as unknown, leaves it to
    # the next key. A route may end at a house or a shop, so destination and
    # customers are open; whatever needs a permit or a trade is closed.
    allowed: [yes, designated, official, permissive, destination, customers]
    denied: [no, private, permit, restricted, military, emergency, agricultural,
             forestry, delivery, use_sidepath]
    # These run one way unless their oneway tag says otherwise.
    one_way: [junction=roundabout, junction=circular, highway=motorway]
    # Limits that are given by a word, as in maxspeed=walk or maxspeed=DE:urban.
    maxspeeds: {walk: 6km/h, living_street: 10km/h, urban: 50km/h}

    # Walkers take a longer road tunnel than this only if their own access key
    # allows it, or it has a sidewalk.
    longest_tunnel: 200m
    sidewalks: [sidewalk=yes, sidewalk=both, sidewalk=left, sidewalk=right,
                sidewalk:both=yes, sidewalk:left=yes, sidewalk:right=yes]

    # The Swiss Alpine Club's scale, from T1 up. In the swiss model a path's
    # time is multiplied by its factor. roads.hardest closes the upper grades.
    grades:
      - {tags: [sac_scale=hiking, sac_scale=strolling]}
      - {tags: [sac_scale=mountain_hiking]}
      - {tags: [sac_scale=demanding_mountain_hiking]}
      - {tags: [sac_scale=alpine_hiking], factor: 1.25}
      - {tags: [sac_scale=demanding_alpine_hiking], factor: 1.5}
      - {tags: [sac_scale=difficult_alpine_hiking, highway=via_ferrata, via_ferrata_scale=*],
         factor: 2}
    # On a way, or on one of its nodes.
    fords: [ford=yes, ford=stepping_stones, highway=ford]

    # Open water. No step on dry land crosses its shore, however narrow it is.
    water: [natural=water, landuse=reservoir, waterway=riverbank, waterway=dock]
    # Lines that only a road crosses: rivers stop those who cannot enter water,
    # and walls those who cannot enter walls. One in a tunnel, or on a bridge,
    # stops nobody. Streams and ditches can be stepped over.
    rivers: [waterway=river, waterway=canal]
    streams: [waterway=stream]
    walls: [natural=cliff, barrier=fence, barrier=wall, barrier=city_wall,
            barrier=retaining_wall, barrier=hedge]

    # Land cover. In the swiss model, time off paths is multiplied by its
    # factor, on top of cost.off_path. These are estimates, not measurements.
    cover:
      forest: {tags: [landuse=forest, natural=wood], factor: 1.25, look: woods}
      heath: {tags: [natural=heath], factor: 1.15}
      scrub: {tags: [natural=scrub], factor: 2}
      scree: {tags: [natural=scree, natural=shingle], factor: 1.5}
      rock: {tags: [natural=bare_rock], factor: 1.5}
      sand: {tags: [natural=sand, natural=beach, natural=dune], factor: 1.3}
      bog: {tags: [natural=wetland, natural=mud], factor: 2}
      glacier: {tags: [natural=glacier], factor: 2, look: ice}
      crops: {tags: [landuse=farmland, landuse=vineyard, landuse=orchard], factor: 1.5}
      # Houses and gardens: in a town, keep to the streets.
      built-up land: {tags: [landuse=residential, landuse=industrial, landuse=commercial,
                             landuse=retail, landuse=quarry], factor: 4, look: town}
      # It slows nobody, but makes a clearing in a wood that it is drawn over.
      grass: {tags: [natural=grassland, landuse=meadow, landuse=grass]}

    # What can be named as a point, the most prominent first.
    places:
      city: {tags: [place=city], look: town}
      town: {tags: [place=town], look: town}
      village: {tags: [place=village], look: town}
      peak: {tags: [natural=peak, natural=volcano, natural=hill], look: peak}
      hut: {tags: [tourism=alpine_hut, tourism=wilderness_hut], look: hut}
      pass: {tags: [mountain_pass=yes, natural=saddle]}
      hamlet: {tags: [place=hamlet, place=suburb], look: town}
      shelter: {tags: [amenity=shelter], look: hut}
      spring: {tags: [natural=spring]}
      locality: {tags: [place=locality, place=neighbourhood, place=quarter, place=square,
                        place=isolated_dwelling, place=farm]}
    # The keys that hold a name. The first that a place has is the one shown.
    names: [name, "name:en", int_name, official_name, alt_name, short_name, loc_name]
