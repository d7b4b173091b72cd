"""Sends the outbox's scores (Assignment and Grade Services). It never gives up on one."""

from datetime import UTC, datetime
from urllib.parse import urlsplit

import sqlalchemy as sql
from msgspec import json

from paribus.server.activities import find_activity
from paribus.server.lti.gateway import Gateway, Unavailable, answer_of
from paribus.server.lti.names import SCORE_SCOPE
from paribus.server.lti.outbox import DELIVERIES, SENDABLE, Delivery
from paribus.server.lti.platforms import Platform, list_platforms
from paribus.server.lti.tables import homes, links, outbox
from paribus.server.refusal import Refusal
from paribus.server.site import Site

_HEADERS = {"content-type": "application/vnd.ims.lis.v1.score+json"}
_TURN = 50  # scores for one platform before the next has its turn
# The wait doubles from a second up to these. One request finds out whether an outage is over, so that
# is asked often. A refusal is asked about score by score, and needs a person to mend it.
_AFTER_OUTAGE = 30
_AFTER_REFUSAL = 900
_ANY_DUE = sql.select(sql.exists().where(outbox.c.due <= sql.bindparam("now")))


def send_scores(gateway: Gateway) -> None:
    site = gateway.site
    with site.read() as db:
        if not db.scalar(_ANY_DUE, {"now": site.now()}):
            return
        turns = [(platform, _due(db, platform, site.now())) for platform in list_platforms(db)]
    for platform, due in turns:
        for place, delivery in enumerate(due):
            try:
                _post(gateway, platform, delivery)
            except Unavailable as error:
                _postpone(site, due[place:], str(error), _AFTER_OUTAGE)
                break
            except Refusal as error:
                _postpone(site, [delivery], str(error), _AFTER_REFUSAL)
            else:
                with site.write() as db:
                    _note(db, delivery, due=None, problem="")


def _due(db: sql.Connection, platform: Platform, now: float) -> list[Delivery]:
    due = DELIVERIES.where(homes.c.platform == platform.id, outbox.c.due <= now, SENDABLE)
    ids = db.scalars(due.with_only_columns(links.c.activity).distinct()).all()
    shown = [id for id in ids if find_activity(db, id).shows_score(db, now)]
    query = due.where(links.c.activity.in_(shown)).order_by(outbox.c.due).limit(_TURN)
    return [Delivery(*row) for row in db.execute(query)] if shown else []


def _post(gateway: Gateway, platform: Platform, delivery: Delivery) -> None:
    score = {
        "userId": delivery.sub,
        "scoreGiven": max(delivery.score, 0),  # Canvas refuses less
        "scoreMaximum": delivery.possible,
        "activityProgress": "Completed",
        "gradingProgress": "FullyGraded",
        # Stamped now: Moodle answers 409 unless this is in a later second than the last score arrived.
        "timestamp": datetime.fromtimestamp(gateway.site.now(), UTC).isoformat(timespec="milliseconds"),
    }
    platform.check_own(delivery.lineitem)
    item = urlsplit(delivery.lineitem)  # Moodle's ends in a query
    url = item._replace(path=f"{item.path.rstrip('/')}/scores").geturl()
    response = gateway.ask(platform, SCORE_SCOPE, url, _HEADERS, json.encode(score))
    # A proxy's sign-in page comes with a 200 too.
    if not response.is_success or response.text.lstrip()[:14].lower().startswith(("<!doctype html", "<html")):
        raise Refusal(502, f"The LMS did not take the score: {answer_of(response)}")


def _postpone(site: Site, deliveries: list[Delivery], problem: str, longest: int) -> None:
    with site.write() as db:
        for one in deliveries:
            wait = min(2**one.tries, longest)
            _note(db, one, due=site.now() + wait, tries=one.tries + 1, problem=problem)


def _note(db: sql.Connection, delivery: Delivery, **changes: object) -> None:
    """If the score has changed while we were sending, its row is left as due."""
    same = (outbox.c[name] == getattr(delivery, name) for name in ("link", "student", "revision"))
    db.execute(outbox.update().where(*same), changes)
