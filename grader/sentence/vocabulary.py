"""The words that carry a claim's structure, whatever the model is about."""

from paribus.grader.sentence.tokens import inflected, words


def _inflected(verbs: str) -> str:
    return ", ".join(sorted(inflected(verbs)))


def _listed(text: str) -> str:
    return ", ".join(text.split())


_UP_VERBS = """increase raise rise grow gain add boost lift climb jump improve expand elevate enhance bump
    lengthen extend widen strengthen amplify prolong appreciate exceed inflate hike surge outscore outearn
    outweigh outperform outsell outspend outlive outlast outnumber
    outproduce accelerate steepen help spike soar rocket stimulate augment"""
_DOWN_VERBS = """decrease reduce fall drop decline cut lose shrink dip diminish lessen subtract shave
    trim slash shorten narrow weaken depress depreciate slip sink shed save remove deduct trail lag
    dampen curb hurt flatten suppress plummet prevent avert skip erode knock chop halt curtail eliminate
    slow underperform undercut forfeit sacrifice dwindle tumble plunge slump
    drain ease relieve alleviate mitigate deplete downsize contract dim sap"""

# Each entry is (kind, value): its phrases. A "verb" or "comparative" has a sign as its value.
_PHRASES: dict[tuple[str, object], str] = {
    ("verb", 1): f"{_inflected(_UP_VERBS)}, rose, risen, grew, grown, growth, increment, uptick, "
    "improvement, speed up, speeds up, speeding up, tack on, tacks on, out earn, out earns, addition of, "
    "up, upward, upwards, inc, incr, beat, beats",
    ("verb", -1): f"{_inflected(_DOWN_VERBS)}, lowers, lowered, lowering, fell, fallen, lost, loss, shrank, "
    "shrunk, slow down, slows down, slowing down, cut back, cuts back, cutting back, cutting down, "
    "cutting out, wipe out, wipes out, reduction, rebate, markdown, down, downward, downwards, off, "
    "away from, takes away, take away, dec, decr",
    ("comparative", 1): _listed(
        "more higher greater larger bigger above longer stronger steeper better later ahead premium "
        "advantage edge surcharge markup bonus surplus wider positive positively"
    ),
    ("comparative", -1): _listed(
        "less lower fewer smaller below shorter weaker flatter worse earlier sooner behind penalty discount "
        "disadvantage deficit lesser narrower under negative negatively inversely"
    ),
    ("extra", 1): "extra, additional, further, added, additonal, next, incremental, successive, subsequent",
    ("each", None): "each, every, per, another, any additional",
    ("article", None): "a, an, single",
    ("about", None): "about, around, roughly, approximately, approx, nearly, almost, close to, ~, ≈, "
    "circa, some, just over, just under, a bit over, a little over, a little under, more or less, or so, "
    "ish, slightly over, slightly under, slightly more than, slightly less than, a little more than",
    ("bound", None): "at least, at most, no more than, no less than, <, >, up to",
    ("than", None): "than, compared to, compared with, compare to, relative to, versus, vs, instead of, "
    "rather than, as opposed to, in comparison to, in comparison with, against, in contrast to, unlike, in "
    "place of, in relation to",
    ("everyone", "average"): "average, mean, overall, national, nationwide, typical, population, sample, "
    "whole, everyone, everybody, avg, general",
    ("everyone", "others"): "other, others, rest, elsewhere, everyone else, anywhere else, everywhere "
    "else, everybody else, remaining",
    ("baseline", None): "reference, baseline, base, omitted, benchmark, counterparts, excluded",
    ("control", None): "holding, hold, held, keeping, kept, controlling, controlled for, control for, "
    "adjusting, adjusted, accounting for, net of, same, constant, fixed, equal, all else, ceteris, "
    "paribus, identical, similar, comparable, unchanged, other things, everything else, a given, any "
    "given, conditional on, other variables, other factors, other predictors, equally, alike, nothing else",
    ("always", None): "regardless, no matter, irrespective, whatever, always, independent of, whether or "
    "not, every level, all levels, any level, any amount, every value, all values, any value, any age, all "
    "ages, linearly, every age, at any, at all, at every, does not depend, not depend, everywhere, across "
    "the board, or not, with or without, with and without, however much, however many, however long, "
    "however old, in either, for either, for everyone, for everybody, for anyone, in all "
    "cases, in every case",
    ("not", None): "not, no, never, without, non, neither, nor, cannot, false, untrue, wrong, incorrect, "
    "lack, lacking, lacks, absence of, no longer, outside, none, nothing",
    (
        "hedge",
        None,
    ): "either way, maybe, perhaps, not sure, unsure, no idea, idk, do not know, dunno, either, "
    "possibly, may or may not, or maybe not, or it might not, or it may not, or might not, or may not, "
    "doubt, doubtful, disagree, deny, myth, unlikely that, who knows, hard to know, might or might not, "
    "mistake to, mistaken, reject that, hard to say, cannot tell, not tell, cannot say, not say, unclear",
    ("scale", "log odds"): "log odds, logodds, logit, logits, log of the odds, log of odds, logged odds, "
    "ln odds, log odds ratio, log odd",
    ("scale", "odds"): "odds, odd",
    ("scale", "probability"): "probability, probabilities, chance, chances, likely, likelihood, risk, "
    "prob, probable",
    ("scale", "index"): "probit, latent, z score, linear predictor, z value",
    ("scale", "elasticity"): "elasticity",
    ("log", None): "log, ln, logged, logarithm, log2, log10, logarithmic",
    ("times", 1): "times, x, ×, fold",
    ("multiply", 1): "multiplies, multiply, multiplied, multiplying, factor, ratio, multiplier, scales, "
    "scaled, multiplicative, irr, multiple of",
    ("multiply", -1): "divides, divide, divided, dividing",
    ("factor", 2.0): f"twice, doubly, {_inflected('double')}",
    ("factor", 3.0): f"thrice, {_inflected('triple treble')}",
    ("factor", 4.0): _inflected("quadruple"),
    ("factor", 10.0): "tenfold, order of magnitude",
    ("factor", 0.5): _inflected("halve"),
    ("slope", None): "effect, effects, slope, slopes, return, returns, payoff, impact, derivative, "
    "benefit, benefits, association, relationship, gradient, influence, reward, marginal, effective",
    ("gap", None): "gap, difference, differ, differs, differential, different, disparity, apart",
    ("change", None): f"{_inflected('change shift move')}, worth",
    ("coefficient", None): "coefficient, coef, coeff, estimate, beta, b1, b2, b3, β, β1, β2, β3, parameter",
    (
        "cause",
        None,
    ): f"{_inflected('cause result produce affect')}, leads, lead to, led to, because of, due to, "
    "drives, makes you, makes people, thanks to, causal",
    ("expected", None): "predicted, expected, estimated, fitted, predict, predicts, expect",
    ("when", None): "when, if, whenever, as, once, where, given, suppose",
    ("break", 3): "., ;, !, ?",
    ("break", 2): "but, whereas, while, so, ie, meaning, which means, that is to say, in other words, "
    "however, equivalently, therefore, thus, hence, although, though, because, since, :",
    ("break", 1): "(, ), which, or, and",
    # These change a claim in ways that the grader does not work out.
    ("qualifier", None): "except, excluding, unless, until, till, beyond, besides, despite, apart from, "
    "other than, aside from, few, several, every other, most, least, former, formerly, ex, previously, "
    "hardly, barely, scarcely, seldom, rarely, sometimes, nobody, supposedly, allegedly, used to think, "
    "used to, fail to, fails to, failed to, unable to, opposite, reverse, squared, square root, variance, "
    "volatility, spread, percentile, percentiles, combined, altogether",
    ("respect", None): "with respect to, wrt",
    ("filler", None): "on average, on avg, in general, in the sample, in this sample, the model, not only, "
    "in addition, as well, in terms of, at all times, this means, this one, that one, the one, end up, "
    "ends up, ending up, sign up, signing up, signed up, show up, showing up, take up, grow up, grow up to "
    "be, grew up, better off, adds up to",
}
PHRASES = {tuple(phrase.split()): entry for entry, text in _PHRASES.items() for phrase in text.split(", ")}
PHRASES[",",] = ("break", 1)
PHRASES["more", "positive"] = PHRASES["less", "negative"] = ("comparative", 1)
PHRASES["more", "negative"] = PHRASES["less", "positive"] = ("comparative", -1)

# These take the thing that changes as their object; the others may follow it, as in "the price falls".
TRANSITIVE = inflected("raise add boost lift reduce cut lower subtract shave save knock chop trim")
INTRANSITIVE = inflected("rise fall climb jump decline dip") | words("up down rose fell")

# "Each worker brings 3 crates" is a gain, though it has no word for "more".
GIVING = inflected("give bring yield generate contribute deliver produce buy earn return")

# Doing without a thing. Only the first kind is surely less of it: "missing a class" is one absence more.
SHEDDING = words("firing sacking laying closing shutting forgoing")
GIVING_UP = SHEDDING | words("""
    skipping skipped skip losing removing dropping quitting avoiding stopping missed missing leaving exiting
    rid abandoning ending eliminating withdrawing ditching repealing disabling scrapping abolishing banning
""")

COPULAS = words("""
    is are was were be been being = equals gets get getting got goes go going went gone will would should
    becomes become has have had to by of tends tend can does do that thats who
""")
DETERMINERS = words("the its their your his her our my this those these one own total actual")
GLUE = (
    COPULAS
    | DETERMINERS
    | words("""
    in on at for with from into between among over after before it they you we i he she them us there then
    also just only still already much many all both how what whose such like someone somebody anyone ones
    out within through across during otherwise very really exactly simply now here two
""")
)

# Whether these mean up or down depends on whether more of the outcome is good.
APPRAISALS = inflected("improve help hurt") | words("better worse improvement beat beats")
