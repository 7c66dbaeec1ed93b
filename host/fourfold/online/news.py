"""What the player is told when a match changes."""

from fourfold.online.match_view import MatchView
from fourfold_games.game import WINS


def outcome(match: MatchView) -> str | None:
    """How a finished match went for us: won, lost or drawn."""
    if match.status != "over":
        return None
    return {WINS[match.seat - 1]: "won", WINS[2 - match.seat]: "lost"}.get(match.result, "drawn")


def news(before: MatchView | None, after: MatchView, on_board: bool) -> str | None:
    """The board itself shows the moves and the end of the match that it holds."""
    if before is None:
        return None
    name, ours = after.opponent, after.to_act == after.seat
    if after.rematch_offered and not before.rematch_offered:
        return f"{name} would like to play again."
    if (before.status, after.status) == ("waiting", "playing"):
        return f"{name} has joined your match."
    if before.status == "playing" and after.status == "cancelled":
        return f"The match with {name} was called off."
    if before.status == "playing" and after.termination and outcome(after) == "won":
        return f"{name} has {after.termination} the match. You win."
    if before.status == "playing" and after.status == "over" and not on_board:
        return f"The match with {name} is over: {outcome(after)}."
    if ours and after.moves != before.moves and before.to_act != after.seat and not on_board:
        return f"Your move against {name}."
    return None
