# Skills. Each is a list of levels, from level 0. Choose yours with, say,
# `skills: {navigation: 2}`; with no skills, nothing is scaled or withheld.
# Add a skill, or replace this one, under the same key in your own file.
#
#   range      multiplies range.radius
#   plans      how many plans can be held at once
#   precision  the planner rounds the estimates it shows to about this share
#   bias       changes cost weights, as the setting bias does
define:
  skills:
    navigation:
      - {range: 1, plans: 1, precision: 30%}
      - {range: 1.25, plans: 2, precision: 20%, bias: {unknown: {mul: 0.85}}}
      - {range: 1.5, plans: 3, precision: 10%, bias: {unknown: {mul: 0.7}}}
      - {range: 1.75, plans: 5, precision: 5%, bias: {unknown: {mul: 0.55}}}
      - {range: 2, plans: 8, precision: 2%, bias: {unknown: {mul: 0.4}}}
      - {range: 2.5, plans: 12, precision: 0%, bias: {unknown: {mul: 0.25}}}
