"""The key bindings. A screen lists those that apply, and its key bar shows that list.

A binding's arguments are its keys, its label in the key bar, and its line in the help. Several
bindings share a key. If a screen lists two of them, the first one gets the press.
"""

from client.text.language import N_
from client.ui.bindings import EDITED as EDITED
from client.ui.bindings import SUBMIT as SUBMIT
from client.ui.bindings import Binding as Binding

# Everywhere
QUIT = Binding(("c-c",), N_("quit"), N_("Quit."))
BACK = Binding(("escape",), N_("back"), N_("Go back."))
CLOSE = Binding(("escape", "enter", " "), N_("close"))
HELP = Binding(("?", "f1"), N_("help"), N_("This help."))
MENU = Binding(("escape",), N_("menu"), N_("The menu, which offers everything else."))

# Menus, forms and pages
UP = Binding(("up", "wheel-up", "shift-tab", "c-p"), harmless=True)
DOWN = Binding(("down", "wheel-down", "tab", "c-n"), N_("move"), harmless=True, shown_as="↑↓")
PAGE_UP = Binding(("pageup",), harmless=True)
PAGE_DOWN = Binding(("pagedown",), harmless=True)
FIRST = Binding(("home",), harmless=True)
LAST = Binding(("end",), harmless=True)
LEFT = Binding(("left",), harmless=True)
RIGHT = Binding(("right",), N_("change"), harmless=True, shown_as="←→")
CHOOSE = Binding(("enter",), N_("choose"))
TOGGLE = Binding((" ",))
SCROLLING = (UP, DOWN, PAGE_UP, PAGE_DOWN, FIRST, LAST)

# Chat
CHAT = Binding(("/",), N_("chat"), N_("Chat, and read what was said."), harmless=True)
MUTE = Binding(("tab",), N_("mute someone"))

# The waiting room, and a group's screen between rounds
NEXT_BUTTON = Binding(
    ("right", "tab", "down"),
    N_("buttons"),
    N_("Move among the buttons."),
    harmless=True,
    shown_as="←→",
)
PREVIOUS_BUTTON = Binding(("left", "shift-tab", "up"), harmless=True)
PRESS = Binding(("enter",), "", N_("Send your line, or press the marked button."))
HISTORY = Binding(("pageup",), "", N_("Read the whole chat, or mute someone."), harmless=True)

# The game
NEXT_CARD = Binding(
    ("right",), N_("move"), N_("Move along your cards."), harmless=True, shown_as="←→"
)
PICK = Binding((" ", "up"), N_("pick"), N_("Pick a card to pass, or put it back."))
PLAY = Binding(("enter",), N_("play"), N_("Play the raised card, or pass the three picked."))
SKIP = Binding(("enter", " "), help=N_("Skip a pause."))
HINT = Binding(("!",), N_("hint"), N_("Ask for the expert's card, and the idea behind it."))
WHY = Binding((":",), N_("why?"), N_("Ask the coach about the raised card, or the cards picked."))
CLAIM = Binding(("*",), N_("claim"), N_("Claim the rest, when all your cards are winners."))
LAST_TRICK = Binding(("<",), N_("last trick"), N_("See the last trick."))
SCORES = Binding(("=",), N_("scores"), N_("See the scores."))
OTHER_HANDS = Binding(("right",), N_("other hands"), harmless=True, shown_as="←→")
OTHER_TRICKS = Binding(("right",), N_("other tricks"), harmless=True, shown_as="←→")
NUDGE = Binding(("@",), N_("nudge"), N_("Ring the bell of a player who is slow."))
AGREE = Binding(("+",), N_("agree"), N_("Say yes to the question above the table."))
DECLINE = Binding(("-",), N_("decline"), N_("Say no to it."))
REMATCH = Binding(("enter",), N_("rematch"), N_("Play again, once the game is over."))
REPLAY = Binding((">",), N_("replay"), N_("Replay the finished hands."))
REVIEW = Binding(("!",), N_("coach"), N_("Go over the game with the coach, once it is over."))
STANDINGS = Binding(("#",), N_("standings"), N_("See the standings, once the game is over."))
KEEP_GROUP = Binding(("&",), help=N_("Keep these friends as a group, once the game is over."))
FINGERPRINT = Binding(
    ("f2",),
    help=N_("The fingerprint that friends compare, and how deals are checked."),
    shown_as="F2",
)
ON_MY_TURN = (NEXT_CARD, PICK, PLAY, SKIP, CLAIM)
FOR_HINTS = (HINT, WHY)
IN_A_GAME = (LAST_TRICK, SCORES, REPLAY, REVIEW, STANDINGS)
WITH_PEOPLE = (CHAT, NUDGE, AGREE, DECLINE, KEEP_GROUP, FINGERPRINT)
AFTER_A_GAME = (KEEP_GROUP, REVIEW, REPLAY, STANDINGS)

# The replay, and the coach's pages
NEXT_TRICK = Binding(("right", " ", "enter"), N_("trick"), harmless=True, shown_as="←→")
COACH = Binding(("c",), N_("coach"))
FAIRNESS = Binding(("f",), N_("fairness"))
TRY_AGAIN = Binding(("t",), N_("try again"))
SHOW_ANSWER = Binding(("!",), N_("answer"))
TRICKS_SO_FAR = Binding(("<",), N_("so far"))
GO_ON = Binding(("enter", "right"), N_("go on"))
