"""The steps that every game has unchanged."""

from ledger.rules.common.corrections import Rule
from ledger.rules.common.requests import RefuseRequest
from ledger.rules.common.seats import AskDraw, Dismiss, RenewLane, TakeSeat
from ledger.rules.common.secrets import Deliver, Reveal, Tell
from ledger.rules.common.sessions import CloseSession, CommitLanes, Cut, OpenSession
from ledger.rules.events import AnyCommand

COMMON: tuple[type[AnyCommand], ...] = (
    *(OpenSession, CloseSession, CommitLanes, Cut),
    *(Reveal, Tell, Deliver, Rule),
    *(TakeSeat, RenewLane, Dismiss, AskDraw, RefuseRequest),
)
