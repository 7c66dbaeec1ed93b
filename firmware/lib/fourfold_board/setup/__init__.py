"""What a builder does once: calibration, enrolment and the self-test. Imported only when needed."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold_board.setup.activity import Activity, Board


def start(name: str, board: "Board") -> "Activity":
    """Begin `calibrate`, `pieces`, `enrol`, `replace` or `selftest`."""
    if name == "calibrate":
        from fourfold_board.setup.calibrate import Calibrate

        return Calibrate(board)
    if name == "pieces":
        from fourfold_board.setup.check import Check

        return Check(board)
    if name == "selftest":
        from fourfold_board.setup.selftest import SelfTest

        return SelfTest(board)
    from fourfold_board.setup.enrol import Enrol, Replace

    return {"enrol": Enrol, "replace": Replace}[name](board)
