subjects: nests
setting: An ecologist monitors great tit nests, placing a feeder beside a random half of them.
discipline: biology
variables:
  chick_mass:
    label: chick mass
    unit: grams
    mean: 17
    sd: 2
    range: [9, 25]
    decimals: 2
    aliases: [mass, weight]
    effects:
      laying: hump
      caterpillars: up
      brood: down
      road: up
      feeder: up
      experienced: up
      wood: [1.5, 3, 0]
      canopy: up
  visits:
    label: number of feeding visits
    unit: visits
    kind: count
    mean: 14
    sd: 6.5
    range: [0, 65]
    aliases: [visits]
    effects:
      laying: hump
      caterpillars: up
      brood: up
      road: up
      feeder: up
      experienced: up
      wood: [1.5, 3, 0]
  fledged:
    label: fledging
    kind: binary
    event: fledging every chick
    levels: [nests that lost a chick, nests that fledged every chick]
    shares: [0.45, 0.55]
    effects:
      laying: hump
      caterpillars: up
      brood: down
      road: up
      feeder: up
      experienced: up
      wood: [1.5, 3, 0]
      canopy: up
  laying:
    label: laying delay
    unit: days
    mean: 21
    sd: 10
    range: [0, 45]
    step: 5
    aliases: [laying date, delay]
  caterpillars:
    label: caterpillar density
    unit: caterpillars per branch
    kind: positive
    mean: 16
    sd: 9
    range: [2, 60]
    step: 5
    aliases: [caterpillars, food]
  brood: {label: brood size, unit: chicks, mean: 8, sd: 2, range: [3, 13], aliases: [brood]}
  road:
    label: distance to a road
    unit: metres
    kind: positive
    mean: 180
    sd: 130
    range: [15, 800]
    step: 100
    aliases: [distance]
  feeder:
    label: extra food
    kind: binary
    levels: [nests without a feeder, nests with a feeder]
    tags: [randomised]
  experienced:
    label: mother's experience
    kind: binary
    levels: [nests of first-time mothers, nests of experienced mothers]
  wood:
    label: woodland type
    kind: nominal
    levels: {beech: nests in beech woods, oak: nests in oak woods, pine: nests in pine woods}
  canopy:
    label: canopy cover
    kind: ordinal
    levels:
      open: nests under open sky
      partial: nests under partial canopy
      closed: nests under closed canopy
