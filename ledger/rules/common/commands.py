"""The steps that every game has unchanged."""

from ledger.rules.command import AnyCommand
from ledger.rules.common.corrections import RulingGiven
from ledger.rules.common.notes import NoteSent, SceneNarrated
from ledger.rules.common.requests import RequestRefused
from ledger.rules.common.seats import DrawAsked, LaneRenewed, SeatDismissed, SeatTaken
from ledger.rules.common.secrets import SecretsDelivered, SecretsRevealed, SecretsTold
from ledger.rules.common.sessions import LanesCommitted, LanesCut, SessionClosed, SessionOpened
from ledger.rules.common.versions import RulesUpgraded

COMMON: tuple[type[AnyCommand], ...] = (
    *(SessionOpened, SessionClosed, LanesCommitted, LanesCut),
    *(SecretsRevealed, SecretsTold, SecretsDelivered, RulingGiven, RulesUpgraded),
    *(SeatTaken, LaneRenewed, SeatDismissed, DrawAsked, RequestRefused),
    *(NoteSent, SceneNarrated),
)
