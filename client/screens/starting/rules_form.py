"""Choosing a table's rules: the size and a preset first, and single options one step further."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from client.text import narration, rules
from client.text.language import N_, _
from client.ui import widgets
from client.ui.display import Display
from client.ui.menu import Item, Menu, setting
from client.user import User
from netcards import text
from netcards.hearts import Rules
from netcards.hearts.rules import PRESETS
from netcards.protocol.charter import TableOptions
from netcards.protocol.messages import SeatRequest, Setup

_WIDTH = 74


class RulesForm:
    def __init__(self, display: Display, table_rules: Rules, options: TableOptions) -> None:
        self._display, self._user = display, display.user
        self.rules, self.options = table_rules, options

    async def run(self, title: str, confirm: str) -> bool:
        """False if the player backs out. Otherwise the choice is remembered for next time."""
        before = self.rules, self.options
        # Each visit starts on the row that confirms, which also sums up the rules.
        menu = partial(Menu, title, lambda: self._items(confirm), width=_WIDTH)
        while (chosen := await menu().pick(self._display)) not in (None, "confirm"):
            await self._open(chosen)
        is_changed = (self.rules, self.options) != before
        is_confirmed = bool(chosen) or (is_changed and await self._keeps_changes(confirm))
        if is_confirmed:
            self._user.remember(
                rules=self.rules, hints=self.options.hints, clock=self.options.clock
            )
        return is_confirmed

    async def _keeps_changes(self, confirm: str) -> bool:
        """Escape keeps the changes under "More rules", so it must not lose them in silence here."""
        items = [Item(confirm, True), Item(_("Drop the changes"), False)]
        menu = Menu(N_("The rules have changed"), items.copy, self._summary(), width=_WIDTH)
        return bool(await menu.pick(self._display))

    def _summary(self) -> str:
        return narration.capitalised(narration.all_rules(self.rules, self.options)) + "."

    async def _open(self, chosen: str | None) -> None:
        await Menu(N_("More rules"), self._single_options, width=_WIDTH).pick(self._display)

    def _items(self, confirm: str) -> list[Item[str]]:
        presets, preset = rules.presets(), rules.preset_of(self.rules)
        labels: dict[str | None, str] = {name: label for name, (label, _why) in presets.items()}
        if preset is None:
            labels[None] = _("house rules")
        summary = self._summary()
        return [
            Item(confirm, "confirm", summary),
            self._rule("players"),
            setting(
                _("Game"),
                labels,
                preset,
                self._use_preset,
                presets[preset][1] if preset else summary,
            ),
            Item(_("More rules…"), "more", _("The target, passing, the moon, hints and a clock.")),
        ]

    def _single_options(self) -> list[Item[str]]:
        hints, clock = self.options.hints, self.options.clock
        return [
            *(self._rule(field) for field in rules.options(self.rules) if field != "players"),
            _row(rules.hints_option(hints), hints, lambda on: self._set_options(on, clock)),
            _row(rules.clock_option(clock), clock, partial(self._set_options, hints)),
        ]

    def _rule(self, field: str) -> Item[str]:
        def change(value: Any) -> None:
            self.rules = replace(self.rules, **{field: value})

        return _row(rules.options(self.rules)[field], getattr(self.rules, field), change)

    def _set_options(self, hints: bool, clock: int) -> None:
        self.options = TableOptions(hints, clock)

    def _use_preset(self, name: str | None) -> None:
        if name:
            self.rules = replace(
                PRESETS[name], players=self.rules.players, target=self.rules.target
            )


class _NewTableForm(RulesForm):
    """The rules, and what else can be chosen only as a table is opened."""

    def __init__(self, display: Display, solo: bool) -> None:
        super().__init__(display, *usual_rules(display.user))
        flags = display.user.options
        self._solo, self._name, self._private = solo, flags.table or "", flags.private

    async def _keeps_changes(self, confirm: str) -> bool:
        """Here Escape means no table at all."""
        return False

    def request(self) -> SeatRequest:
        seats = self.rules.players - 1
        bots = seats if self._solo else min(self._user.options.bots or 0, seats)
        private = self._private and not self._solo
        setup = Setup(self.rules, (self._user.profile.bot_level,) * bots, private, self.options)
        return SeatRequest(None if private else self._name or None, setup, must_be_new=True)

    async def _open(self, chosen: str | None) -> None:
        if chosen != "name":
            return await super()._open(chosen)
        hint, limit = _("Shown in the list of tables."), text.TABLE_NAME_LENGTH
        name = await widgets.ask(self._display, _("Name"), hint, limit, self._name)
        self._name = self._name if name is None else name
        return None

    def _items(self, confirm: str) -> list[Item[str]]:
        items = super()._items(confirm)
        if self._solo:
            level: Item[str] = setting(
                _("Bots"),
                rules.levels(),
                self._user.profile.bot_level,
                lambda level: self._user.remember(bot_level=level),
                _("Easy follows rules of thumb; normal is strong; expert also looks ahead."),
            )
            return [*items[:-1], level, items[-1]]
        private: Item[str] = setting(
            _("Private"),
            {False: _("no"), True: _("yes")},
            self._private,
            partial(setattr, self, "_private"),
            _("A private room is not listed, and is joined with a code."),
        )
        name = Item(_("Name"), "name", _("Shown in the list of tables."), self._name or "…")
        return [*items, private] if self._private else [*items, private, name]


def _row(option: rules.Option, now: object, change: Callable[[Any], None]) -> Item[str]:
    return setting(option.label, option.choices, now, change, option.explanation)


def usual_rules(user: User) -> tuple[Rules, TableOptions]:
    """Those of the command line, or else the last that the player chose."""
    flags, saved = user.options, user.profile
    return flags.rules or saved.rules, flags.table_options or TableOptions(saved.hints, saved.clock)


async def new_table(display: Display, title: str, solo: bool = False) -> SeatRequest | None:
    form = _NewTableForm(display, solo)
    is_confirmed = await form.run(title, _("Deal") if solo else _("Open the table"))
    return form.request() if is_confirmed else None
