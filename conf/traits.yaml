# Traits. Each is a set of biases, and a bias turns a weight into
# max(0, weight * mul + add). Some weights are 0 in some models, so these add
# as well as multiply. Choose yours with, say, `traits: [cautious]`, and add
# your own under the same key in your own file.
define:
  traits:
    afraid_of_heights:
      height: {mul: 3, add: 2}
      slope: {mul: 1.5, add: 0.5}
    overconfident:
      height: {mul: 0.7}
      slope: {mul: 0.4}
      unknown: {mul: 0.3}
      max_slope: {add: 10deg}
    cautious:
      slope: {mul: 1.5, add: 1.5}
      water: {mul: 1.5, add: 1}
      unknown: {mul: 1.5, add: 1}
    water_avoidant:
      water: {mul: 4, add: 10}
