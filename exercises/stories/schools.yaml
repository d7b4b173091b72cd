subjects: schools
setting: An education ministry reviews primary schools, some of which won a breakfast club by lottery.
discipline: education
variables:
  reading:
    label: reading score
    unit: points
    mean: 250
    sd: 24
    range: [150, 350]
    decimals: 1
    aliases: [reading score, score, scores]
    effects:
      class_size: down
      spending: up
      tenure: hump
      enrolment: down
      breakfast: up
      library: up
      location: [1.4, 0, 3]
      inspection: up
  suspensions:
    label: number of suspensions
    unit: suspensions
    kind: count
    mean: 7
    sd: 5.5
    range: [0, 55]
    aliases: [suspensions]
    effects:
      class_size: up
      spending: down
      tenure: valley
      enrolment: up
      breakfast: down
      library: down
      location: [3, 1.5, 0]
      inspection: down
  target:
    label: attendance target
    kind: binary
    event: meeting the attendance target
    levels: [schools that missed the target, schools that met the target]
    shares: [0.48, 0.52]
    effects:
      class_size: down
      spending: up
      tenure: hump
      enrolment: down
      breakfast: up
      library: up
      location: [0, 1.5, 3]
      inspection: up
  class_size: {label: class size, unit: pupils, mean: 24, sd: 4.5, range: [12, 36], step: 5}
  spending:
    label: spending per pupil
    unit: thousand dollars
    one: thousand dollars
    kind: positive
    mean: 11
    sd: 3.4
    range: [4.5, 26]
    decimals: 1
    aliases: [spending, budget]
  tenure:
    label: head teacher's tenure
    unit: years
    mean: 11
    sd: 6.5
    range: [0, 28]
    step: 5
    aliases: [tenure]
  enrolment:
    label: enrolment
    unit: pupils
    kind: positive
    mean: 340
    sd: 170
    range: [50, 1100]
    step: 100
    aliases: [enrollment, school size]
  breakfast:
    label: breakfast club
    kind: binary
    levels: [schools without a club, schools with a club]
    tags: [randomised]
  library:
    label: library provision
    kind: binary
    levels: [schools without a library, schools with a library]
    shares: [0.44, 0.56]
  location:
    label: location
    kind: nominal
    levels: {city: city schools, rural: rural schools, suburb: suburban schools}
  inspection:
    label: inspection grade
    kind: ordinal
    levels:
      weak: schools rated weak
      adequate: schools rated adequate
      good: schools rated good
      outstanding: schools rated outstanding
correlations:
  - [class_size, spending, -0.35]
  - [class_size, enrolment, 0.3]
