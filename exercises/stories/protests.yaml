subjects: provinces
setting: A comparative politics project records a year of events in provinces across several countries.
discipline: political science
variables:
  protests:
    label: number of protests
    unit: protests
    kind: count
    mean: 7
    sd: 5.6
    range: [0, 60]
    aliases: [protests, demonstrations]
    effects:
      population: up
      layoffs: up
      freedom: hump
      income: down
      election: up
      capital: up
      economy: [0, 2, 3, 1]
      corruption: up
  trust:
    label: trust in government
    unit: points
    mean: 47
    sd: 12
    range: [0, 100]
    decimals: 1
    aliases: [trust]
    effects:
      population: down
      layoffs: down
      freedom: valley
      income: up
      election: up
      capital: up
      economy: [2, 1, 0, 3]
      corruption: down
  unrest:
    label: violent unrest
    kind: binary
    event: violent unrest
    levels: [peaceful provinces, provinces with unrest]
    shares: [0.66, 0.34]
    effects:
      population: up
      layoffs: up
      freedom: hump
      income: down
      election: up
      capital: up
      economy: [0, 2, 3, 1]
      corruption: up
  population:
    label: population
    unit: million people
    one: million people
    kind: positive
    mean: 2.8
    sd: 2
    range: [0.3, 13]
    decimals: 1
  layoffs: {label: job cutting, unit: thousand jobs, one: thousand jobs, mean: 9.5, sd: 4, range: [2, 24], decimals: 1}
  freedom:
    label: press freedom
    unit: points
    mean: 50
    sd: 22
    range: [4, 96]
    step: 10
    aliases: [freedom]
  income:
    label: income per head
    unit: thousand dollars
    one: thousand dollars
    kind: positive
    mean: 15
    sd: 9
    range: [2, 62]
    decimals: 1
    step: 5
    aliases: [income, GDP]
  election:
    label: election year
    kind: binary
    levels: [provinces with no election, provinces holding an election]
    shares: [0.6, 0.4]
  capital:
    label: presence of a large city
    kind: binary
    levels: [provinces without a large city, provinces with a large city]
    shares: [0.62, 0.38]
  economy:
    label: main industry
    kind: nominal
    levels:
      farming: farming provinces
      industry: industrial provinces
      mining: mining provinces
      services: service provinces
  corruption:
    label: corruption
    kind: ordinal
    levels:
      low: low-corruption provinces
      medium: medium-corruption provinces
      high: high-corruption provinces
correlations:
  - [income, freedom, 0.3]
  - [population, capital, 0.4]
