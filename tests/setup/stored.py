"""What a board's FRAM holds of its set-up, and pieces that are not the kit's."""

from fourfold.virtual import provision
from fourfold.virtual.chips import hall
from fourfold.virtual.chips.circuit import Circuit
from fourfold.virtual.chips.field import kind_of, piece_field
from fourfold.virtual.chips.magnets import piece_fields
from fourfold.virtual.provision import provisioned
from fourfold_board.health import recall
from fourfold_board.sensing.levels import Levels
from fourfold_board.sensing.tags import TagTable
from fourfold_board.setup import kit
from fourfold_board.storage import journal
from fourfold_games.any4 import PIECES
from fourfold_games.tubes import TUBES
from tests.soak.game import Memory

REVISION_B = dict(zip(TUBES + PIECES, kit.TUBE_SETS[1] * 2 + kit.PIECE_SETS[1], strict=True))


def levels_in(board):
    return recall(journal.Journal(Memory(board.memory)), journal.LEVELS, Levels) or Levels()


def tags_in(board):
    return recall(journal.Journal(Memory(board.memory)), journal.TAGS, TagTable)


def memory_with(enrolled=16, levels=None):
    """The usual virtual board's, with only its first pieces enrolled, or with these levels."""
    circuit = Circuit(0, False, None)
    notes = journal.Journal(Memory(provisioned(circuit.hall, circuit.world)))
    tags, own = TagTable.unpack(notes.get(journal.TAGS)), Levels.unpack(notes.get(journal.LEVELS))
    for piece in range(enrolled, 16):
        tags.forget(piece)
        own.pieces[piece] = 0
    return provision.image(
        {
            journal.CALIBRATION: notes.get(journal.CALIBRATION),
            journal.TAGS: tags.pack(),
            journal.LEVELS: (levels or own).pack(),
        }
    )


def give_magnets(monkeypatch, levels):
    """Scale the named pieces' fields to these nominal µT, before any is set down."""

    def scaled(piece, *where):
        own = piece_field(kind_of(piece.name))
        return piece_fields(piece, *where) * levels.get(piece.name, own) / own

    monkeypatch.setattr(hall, "piece_fields", scaled)
