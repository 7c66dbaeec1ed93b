"""Brings the display to each kind of screen. `stage(*lines)` makes a scene."""

from tests.scene import THREE_TALL

NEARLY = "1a1/A+ 3a1/B+ 1b1/A+ 2b4/A+ 1d1/B+ 4c4/B+"
_PAGES = (
    (),
    ("New game",),
    ("New game", "Any4"),
    ("New game", "Any4", "Medium"),
    ("New game", "Quest"),
    ("New game", "Quest", "Basic"),
    ("New game", "Cards"),
    ("New game", "Cards", "Deck"),
    ("New game", "Cards", "Own card"),
    ("Learn",),
    ("Settings",),
    ("Settings", "All 8 strengths"),
    ("Set up",),
)


def menu_pages(stage):
    """The scene, with each option of each page chosen in turn."""
    scene = stage("new any4 beginner human").play("TLRH a1")
    for labels in _PAGES:
        for _ in scene.choose(*labels)["menu"]["options"]:
            yield scene
            scene.do("press right")
        scene.do(*["press back"] * scene["menu"]["depth"])


def lessons(stage):
    for title in ("Any4", "Quest", "Cards"):
        scene, step = stage("wait 2500").choose(title), 0
        while scene["result"] == "unfinished":
            step += 1
            yield f"{title} lesson {step}", scene
            scene.do(scene["steps"][0] if scene["steps"] else "press right")
        yield f"{title} lesson's end", scene


def screens(stage):
    """Each screen of play by name, and the scene that shows it."""
    yield "first run", stage("wait 2500")
    scene = stage("new any4 beginner computer")
    yield "offer", scene
    scene.do("pad TLRH").until(lambda: scene["steps"])
    yield "computer's placement", scene.do("wait 300")
    scene.do(scene["steps"][0]).until(lambda: scene["steps"])
    yield "computer's offer", scene.do("wait 300")
    yield "place", scene.do("follow")
    scene = stage("new any4 beginner human").play(THREE_TALL)
    yield "warning", scene.do("pad TDRH")
    yield "hint's cost", scene.do("press ok", "press right")
    yield "hint: look", scene.do("press right")
    yield "hint: move", scene.do("press right")
    yield "missing piece", scene.do("take a1")
    yield "wrong piece", scene.do("put TLRH a1", "pad SLRF")
    yield "win", scene.do("lift", "put TDRH d1")
    yield "play again", scene.choose("Play Again")
    yield "set the table", scene.choose("Change seats")
    yield "which piece", scene.do("follow", "put SDQF b2")
    scene = stage("new quest basic human")
    yield "tube", scene
    yield "turn", scene.do("put K1 a1")
    yield "wrong turn", scene.do("turn A +180")
    scene = stage("new quest basic human").play(NEARLY)
    yield "resign", scene.choose("Resign")
    yield "undo's cost", scene.do("press ok").choose("Undo")
    yield "correct", scene.do("press ok").choose("Correct the last move")
    yield "coach's win", scene.do("press ok").set("Coach: off")
    yield "Quest hint", scene.do("press right", "press right")
    yield "Quest warning", scene.do("put K4 a4", "turn A +90", "put R4 a3", "turn A +90")
    yield "put aside", scene.do("turn A -90").choose("Put aside")
    yield "resume", scene.do("follow").choose("Resume a game")
    scene = stage("new cards 1")
    yield "card", scene
    yield "card's turn", scene.do("put K1 b3")
    yield "card missed", scene.do("turn A +90")
    yield "card's hint", scene.do("press ok", "follow", "press right")
    yield "card's move", scene.do("press right")
    yield "card matched", scene.play("K1b4/A+ R1c2/B+")
    yield "rules", scene.choose("Rules")
