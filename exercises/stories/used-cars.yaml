subjects: cars
setting: An auction house keeps records of the used cars that it sells.
discipline: economics
variables:
  price:
    label: sale price
    unit: thousand dollars
    one: thousand dollars
    kind: positive
    mean: 17
    sd: 6.5
    range: [2.5, 70]
    decimals: 2
    aliases: [price, prices]
    effects:
      age: down
      mileage: down
      power: up
      owners: down
      automatic: up
      warranty: up
      body: [0, 1.2, 3]
      condition: up
  bids:
    label: number of bids
    unit: bids
    kind: count
    mean: 8
    sd: 5
    range: [0, 50]
    aliases: [bids]
    effects:
      age: valley
      mileage: down
      power: up
      automatic: up
      warranty: up
      body: [0, 1.2, 3]
      condition: up
  repair:
    label: early repair
    kind: binary
    event: needing a repair within a year
    levels: [cars that needed no repair, cars that needed a repair]
    shares: [0.64, 0.36]
    effects: {age: up, mileage: up, owners: up, automatic: up, condition: down}
  age: {label: age, unit: years, mean: 7.5, sd: 3.6, range: [1, 18]}
  mileage:
    label: mileage
    unit: thousand miles
    one: thousand miles
    kind: positive
    mean: 68
    sd: 34
    range: [8, 220]
    step: 10
    aliases: [miles]
  power:
    label: engine power
    unit: kilowatts
    kind: positive
    mean: 115
    sd: 35
    range: [50, 280]
    step: 10
    aliases: [power]
  owners:
    label: past ownership
    unit: owners
    kind: count
    mean: 2.2
    sd: 1.2
    range: [1, 6]
    aliases: [owners]
  automatic: {label: transmission, kind: binary, levels: [manual cars, automatic cars], shares: [0.45, 0.55]}
  warranty:
    label: warranty
    kind: binary
    levels: [cars without a warranty, cars with a warranty]
    shares: [0.6, 0.4]
  body: {label: body type, kind: nominal, levels: {hatchback: hatchbacks, sedan: sedans, suv: SUVs}}
  condition:
    label: condition
    kind: ordinal
    levels:
      worn: worn cars
      fair: cars in fair condition
      good: cars in good condition
      mint: cars in mint condition
correlations:
  - [age, mileage, 0.5]
  - [age, owners, 0.3]
