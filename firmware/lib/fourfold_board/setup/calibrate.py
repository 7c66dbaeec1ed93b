"""Guided calibration. The old one stands until a whole survey has found nothing wrong."""

from fourfold_board.sensing.calibration import Calibration
from fourfold_board.setup import findings, measuring
from fourfold_board.setup.activity import Activity
from fourfold_board.setup.survey import Survey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class Calibrate(Activity):
    title = "Calibrate"

    def script(self) -> "Iterator[None]":
        while True:
            yield from self.tell(
                "Take every piece off and seat each tile. Keep magnets and steel away.",
                "OK: start  Back: quit",
            )
            survey = Survey()
            yield from self.follow(survey, to_first_fault=True)
            faults = survey.faults()
            if not faults:
                break
            yield from self.refuse(faults)
        tiles = []
        for tile in range(4):
            yield
            tiles.append(measuring.measure_tile(tile, survey.detents, survey.steps))
        yield
        calibration = Calibration(tiles)
        yield
        self.health.keep_calibration(calibration)
        yield
        yield from self.tell(" ".join(["Calibrated."] + findings.of_piece(survey.steps)))
        self.show("For Quest and cards, the board must learn your tubes.", ">: now  OK: go on")
        yield
        while self.press not in ("ok", "right"):
            yield
        if self.press == "right":
            self.health.begin("pieces")
