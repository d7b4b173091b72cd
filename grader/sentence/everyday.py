"""Words that carry no part of a claim, and that can't turn one round.

A word that is neither here, nor in the vocabulary, nor in the question is unknown: see `loose_ends`.
"""

from paribus.grader.sentence.tokens import inflected, plural, words

# The things that were observed, which name no variable by themselves.
SUBJECTS = words("""
    people person persons individual individuals worker workers employee employees student students
    respondent respondents resident residents adult adults patient patients participant participants group
    groups category household households family families house houses home homes firm firms company
    companies area areas country countries district districts customer customers user users subject subjects
    observation observations status type level levels number amount rate value values kind variable
    variables dummy indicator folks
""")

# Having, doing or getting more of a thing. Verbs of doing without it are in the vocabulary.
_VERBS = """
    accompany accumulate achieve acquire adopt allocate anticipate appear apply arrive assign associate
    assume attach attain attend attract average belong become bill book borrow bring build buy call carry
    catch charge choose collect come command commute compare complete conclude consider consume contain
    contribute convert cook correlate correspond cost cover create dedicate deliver devote downgrade draw
    drink drive earn eat emit employ enjoy enrol enroll enter equip expect experience expose face feature
    feed feel fetch file find finish fit fly follow generate give hire imagine imply include indicate
    install interpret introduce invest involve join keep know last learn link list live locate look make
    measure mean meet need note obtain occur offer open operate order own participate pass pay perform pick
    place plant play post practice practise prefer provide publish pull purchase push put rate reach read
    receive record relate remain rent report represent require reside reveal ride run say schedule score see
    seem select sell serve set show sit sleep speak spend stand start stay study suffer suggest supply
    switch take teach tell think train translate travel treat try turn upgrade use visit wait walk want
    watch wear weigh work write yield
"""
_IRREGULAR = """
    born bought brought built came caught chose chosen did doing done drank drawn drew driven drove ate
    eaten fed felt flew flown found gave given made meant met paid ran said sat saw seen sent shown slept
    sold spent stood travelling travelled having seeing taken taught thought told took worn wore written
    wrote believe may might could must shall
"""
_OTHERS = """
    according actually again along although answer any basically case cases certain clearly consistent count
    counts data definitely dependent direction either else equation essentially even ever evidence fact
    factors first full generally good half high important indeed independent instantaneous instead intercept
    interaction interestingly large line long lot lots low main model natural naturally necessarily new
    obviously often ols order ordinary outcome output part partial plain precisely predictor predictors
    probably quite rather real regression regular relatively respectively response same sense sign
    significance significant significantly site size slightly small somewhat something specifically standard
    state statistically strong substantially table term terms thing things time times together too true
    typically ultimately usual usually way well whereby word words world yes yet
"""
_NOUNS = words("""
    animal apartment applicant athlete baby buyer candidate car child city class college cow day driver farm
    farmer flat flight game guest holder hospital hotel kid listing member neighborhood neighbourhood owner
    paper passenger plant player product property pupil recipient restaurant road runner school seller shop
    shopper store subscriber team town trip vehicle village visitor voter children
""")
# Near enough to a word that matters to be "corrected" into it, were they not listed.
_LOOKALIKES = """
    money mother mothers father lover power share wage water white wish rice range miles mine fill lease
    lesson loose close scale year
"""
EVERYDAY = inflected(_VERBS) | _NOUNS | set(map(plural, _NOUNS)) | words(_IRREGULAR + _OTHERS + _LOOKALIKES)
