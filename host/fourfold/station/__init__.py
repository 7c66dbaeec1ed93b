"""The host beside a board: it answers for the computer, keeps the games, and feeds the page."""

from fourfold.station.board_client import BoardClient
from fourfold.station.station import Station

__all__ = ["BoardClient", "Station"]
