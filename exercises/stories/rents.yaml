subjects: apartments
setting: A housing economist collects rental listings in one city.
discipline: economics
variables:
  rent:
    label: weekly rent
    unit: dollars
    kind: positive
    mean: 390
    sd: 130
    range: [110, 1300]
    aliases: [rent, rents, price]
    effects:
      area: up
      distance: down
      age: valley
      floor: up
      parking: up
      renovated: up
      district: [3, 0.8, 0, 1.8]
      condition: up
  let_fast:
    label: quick letting
    kind: binary
    event: being let within a week
    levels: [apartments that stayed empty, apartments let within a week]
    shares: [0.55, 0.45]
    effects:
      distance: down
      age: valley
      floor: up
      parking: up
      renovated: up
      district: [3, 0.8, 0, 1.8]
      condition: up
  enquiries:
    label: number of enquiries
    unit: enquiries
    one: enquiry
    kind: count
    mean: 7
    sd: 5
    range: [0, 50]
    aliases: [enquiries, inquiries]
    effects:
      area: up
      distance: down
      age: valley
      parking: up
      renovated: up
      district: [3, 0.8, 0, 1.8]
      condition: up
  area:
    label: floor area
    unit: square metres
    kind: positive
    mean: 68
    sd: 26
    range: [20, 190]
    step: 10
    aliases: [size]
  distance:
    label: distance to the centre
    unit: kilometres
    kind: positive
    mean: 5.5
    sd: 3.5
    range: [0.4, 22]
    decimals: 1
    aliases: [distance]
  age: {label: building age, unit: years, mean: 42, sd: 24, range: [0, 100], step: 10, aliases: [age]}
  floor:
    label: floor level
    unit: storeys
    mean: 5
    sd: 3
    range: [0, 14]
    aliases: [floors, height]
  parking:
    label: parking
    kind: binary
    levels: [apartments without parking, apartments with parking]
    shares: [0.55, 0.45]
  renovated:
    label: renovation
    kind: binary
    levels: [unrenovated apartments, renovated apartments]
    shares: [0.6, 0.4]
  district:
    label: district
    kind: nominal
    levels:
      central: central apartments
      east: east-side apartments
      north: north-side apartments
      west: west-side apartments
  condition:
    label: condition
    kind: ordinal
    levels:
      poor: apartments in poor condition
      fair: apartments in fair condition
      good: apartments in good condition
correlations:
  - [area, distance, 0.25]
  - [distance, parking, 0.3]
