"""Every key binding. A screen lists those that apply, and its key bar and help show that list."""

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

# The waiting room

# The game

# The replay
