"""Other words for the things that regressions are often about. A variable's `aliases` add to them."""

from paribus.grader.sentence.tokens import stem, words

_SYNONYMS = """
    wage salary pay paid earn earnings income paycheck compensation make
    price cost rent value sell fare fee charge premium pay bill
    education educ schooling school study
    experience exper seniority
    tenure seniority
    age old aged
    sales sell sold revenue demand demanded quantity purchases buy bought consumption
    spending spend spent expenditure budget outlay invest investment
    advertising ad ads advert advertisement marketing
    score grade mark result performance
    exam test
    employed employment job working hired
    weight weigh mass heavy birthweight
    height tall
    yield harvest crop output production produce
    rain rainfall precipitation
    temperature temp heat warm
    size area space footage
    distance far away
    visit trip appointment
    doctor physician gp
    children child kid baby
    people person resident inhabitant population member
    student pupil kid child
    employee worker staff
    disease illness sick ill condition
    death die dying died mortality fatality
    survive survival
    vote turnout
    exercise workout activity
    sleep slept asleep
    accident crash collision
    admit admitted admission accepted acceptance
    churn cancel leave quit
    purchase buy bought
    electricity power energy
    fuel gas petrol gasoline
    economy efficiency mileage
    satisfaction satisfied happiness happy
    expectancy lifespan longevity
    duration time length last take
    commute travel journey
    absence absent miss
    dose dosage
    crime offence offense
    bike bicycle
    rental hire rent
    women woman female girl lady ladies daughter
    men man male boy guy son
    married marriage marry spouse wed
    urban city cities town metropolitan
    rural countryside village
    suburban suburb
    treated treatment drug medication program programme intervention
    control placebo untreated
    college university degree graduate bachelor grad
    online internet web remote
    weekend saturday sunday
    weekday workday
    foreign imported import abroad
    immigrant migrant foreign
    owner own homeowner
    renter tenant
    public government
    insured insurance coverage covered
    vaccinated vaccine vaccination jab
    renovated remodeled refurbished
    autumn fall
    vacation holiday
    furnished furniture
    phd doctorate
    night nighttime
    day daytime
    union unionised unionized
    smoke cigarette
    car drive automobile
    bike cycle cyclist
    bus transit
    police cop officer
    unemployment joblessness jobless
    large big
    small little
    lot land plot
    competitor rival competition
    promotion promo
    room bedroom
    gdp economy
    house home apartment flat property dwelling
    profit earn earnings
    tip gratuity
    rating star review
    population people inhabitant
    pollution emission
    loan credit debt
    recover recovery heal cure
    pass passing
    graduate graduation finish
    win victory
    subscribe subscription renew
    morning am
    evening pm
    cost expense
    usage use consumption
    mileage odometer driven
    training course
    fertilizer fertiliser
    irrigated irrigation watered
    caffeine coffee
    alcohol drink
    revenue takings turnover
"""
SYNONYMS: dict[str, set[str]] = {}
for _line in _SYNONYMS.strip().splitlines():
    for _word in _line.split():
        SYNONYMS.setdefault(stem(_word), set()).update(map(stem, _line.split()))

# A comparative that names its own variable: "a year older" is a rise in age. It is (up, down, variables).
_ADJECTIVES = [
    ("older aging ageing", "younger newer", "age"),
    ("pricier dearer costlier", "cheaper", "price cost rent fare fee premium bill value charge"),
    ("heavier", "lighter", "weight mass birthweight"),
    ("taller", "", "height"),
    ("warmer hotter warming warms", "colder cooler cooling cools", "temperature"),
    ("farther", "closer nearer towards toward", "distance"),
    ("richer wealthier", "poorer", "income wealth gdp"),
    ("wetter rainier", "drier", "rain rainfall precipitation"),
    ("happier", "", "happiness satisfaction"),
    ("deeper", "shallower", "depth"),
    ("faster quicker", "slower", "speed"),
]
ADJECTIVES = {
    adjective: (sign, frozenset(map(stem, nouns.split())))
    for up, down, nouns in _ADJECTIVES
    for sign, adjectives in ((1, up), (-1, down))
    for adjective in adjectives.split()
}
PAYMENTS = frozenset(
    map(stem, words("price cost rent wage salary pay income spending bill fare fee revenue earnings"))
)
# An event and its complement: a lower chance of failing is a higher chance of passing.
_COMPLEMENTS = """
    pass/fail succeed/fail success/failure survive/die survive/dying survive/death win/lose admit/reject
    admission/rejection accept/reject approve/reject approve/denied
    approve/refuse admit/refuse default/repay churn/stay cancel/stay
    leave/stay quit/stay renew/cancel graduate/dropout vote/abstain employed/jobless late/punctual
    attend/absence attend/absent
"""
COMPLEMENTS = [tuple(map(stem, pair.split("/"))) for pair in _COMPLEMENTS.split()]
# Outcomes of which more is worse.
UNWELCOME = frozenset(
    map(
        stem,
        words("""
            time pressure cholesterol error delay pain death mortality crime cost anxiety depression stress
            pollution emission accident injury absence unemployment poverty debt defect complaint risk
        """),
    )
)
