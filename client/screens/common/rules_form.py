"""The form for a table's rules.

Its first page has the size, the game, its length and partners. The rest are under "More rules".
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import msgspec

from client.actions.new_table import request, usual_rules
from client.text import narration, rule_options, rules
from client.text.language import N_, _
from client.ui import widgets
from client.ui.display import Display
from client.ui.menu import Item, Menu, confirm, setting
from netcards import text
from netcards.hearts import Rules
from netcards.protocol.charter import TableOptions
from netcards.protocol.messages import Listed, SeatRequest

_WIDTH = 74
_FIRST_PAGE_FIELDS = ("players", "hands", "partners")


class RulesForm:
    """Edits `rules` and `options`, which the caller reads once `run` has returned True."""

    def __init__(self, display: Display, table_rules: Rules, options: TableOptions) -> None:
        self._display = display
        self._user = display.user
        self.rules = table_rules
        self.options = options

    async def run(self, title: str, button: str) -> bool:
        """Show the form, whose first row is the confirming `button`.

        Returns whether the player confirmed. If so, the rules are also remembered for next time.
        """
        before = (self.rules, self.options)
        menu = Menu(title, lambda: self._items(button), width=_WIDTH)
        while True:
            chosen = await menu.pick(self._display)
            if chosen is None or chosen == "confirm":
                break
            await self._open(chosen)
        is_confirmed = chosen is not None
        if not is_confirmed and (self.rules, self.options) != before:
            is_confirmed = await self._keeps_changes(button)
        if is_confirmed:
            self._user.remember(rules=self.rules, **msgspec.structs.asdict(self.options))
        return is_confirmed

    async def _keeps_changes(self, button: str) -> bool:
        """After Escape, ask whether to keep the changes. True if the player wants them.

        Under "More rules" Escape keeps them, so the player may expect the same here.
        """
        return await confirm(
            self._display,
            N_("The rules have changed"),
            self._summary(),
            yes=button,
            no=_("Drop the changes"),
        )

    def _summary(self) -> str:
        return narration.capitalised(narration.all_rules(self.rules, self.options)) + "."

    async def _open(self, chosen: str) -> None:
        """Open the page of the `chosen` row. Only "More rules" has one, but a subclass adds one."""
        await Menu(N_("More rules"), self._more_items, width=_WIDTH).pick(self._display)

    def _items(self, button: str) -> list[Item[str]]:
        more = _("The target, scoring, passing, the moon, hints and a clock.")
        return [
            Item(button, "confirm", self._summary()),
            self._rule("players"),
            self._preset(),
            self._rule("hands"),
            self._rule("partners"),
            Item(_("More rules…"), "more", more),
        ]

    def _more_items(self) -> list[Item[str]]:
        fields = [
            field for field in rule_options.options(self.rules) if field not in _FIRST_PAGE_FIELDS
        ]
        if self.rules.hands:
            # A game of a fixed length has no target.
            fields.remove("target")
        options = rules.table_options(self.options)
        return [*map(self._rule, fields), *map(self._table_option, options)]

    def _preset(self) -> Item[str]:
        presets = rule_options.presets()
        current = rules.preset_of(self.rules)
        labels: dict[str | None, str] = {name: label for name, (label, _why) in presets.items()}
        if current is None:
            labels[None] = _("house rules")
            hint = self._summary()
        else:
            _label, hint = presets[current]

        def change(name: str | None) -> None:
            if name:
                self.rules = rule_options.with_preset(self.rules, name)

        return setting(_("Game"), labels, current, change, hint)

    def _rule(self, field: str) -> Item[str]:
        def change(value: Any) -> None:
            self.rules = replace(self.rules, **{field: value})

        return _row(rule_options.options(self.rules)[field], getattr(self.rules, field), change)

    def _table_option(self, field: str) -> Item[str]:
        def change(value: Any) -> None:
            self.options = msgspec.structs.replace(self.options, **{field: value})

        return _row(rules.table_options(self.options)[field], getattr(self.options, field), change)


class _NewTableForm(RulesForm):
    """The rules, and what else can be chosen only as a table is opened."""

    def __init__(self, display: Display, start: tuple[Rules, TableOptions], *, solo: bool) -> None:
        super().__init__(display, *start)
        self._solo = solo
        self._name = display.user.options.table or ""
        self._private = display.user.options.private and not solo

    def request(self) -> SeatRequest:
        bots = self.rules.players - 1 if self._solo else self._user.options.bots or 0
        name = self._name or None
        return request(
            self._user, self.rules, self.options, bots=bots, name=name, private=self._private
        )

    async def _keeps_changes(self, button: str) -> bool:
        """Never ask, because Escape on this form means that no table is opened."""
        return False

    async def _open(self, chosen: str) -> None:
        if chosen != "name":
            await super()._open(chosen)
            return
        hint = _("Shown in the list of tables.")
        name = await widgets.ask(self._display, _("Name"), hint, text.TABLE_NAME_LENGTH, self._name)
        if name is not None:
            self._name = name

    def _items(self, button: str) -> list[Item[str]]:
        items = super()._items(button)
        if self._solo:
            # The bots' level goes just before "More rules".
            items.insert(-1, self._level())
            return items
        items.append(self._privacy())
        if not self._private:
            hint = _("Shown in the list of tables.")
            items.append(Item(_("Name"), "name", hint, self._name or "…"))
        return items

    def _level(self) -> Item[str]:
        return setting(
            _("Bots"),
            rules.levels(),
            self._user.profile.bot_level,
            lambda level: self._user.remember(bot_level=level),
            _("Easy follows rules of thumb; normal is strong; expert also looks ahead."),
        )

    def _privacy(self) -> Item[str]:
        def toggle(_value: object) -> None:
            self._private = not self._private

        hint = _("A private room is not listed, and is joined with a code.")
        return setting(_("Private"), {False: _("no"), True: _("yes")}, self._private, toggle, hint)


def _row(option: rules.Option, current: object, change: Callable[[Any], None]) -> Item[str]:
    return setting(option.label, option.choices, current, change, option.explanation)


async def new_table(
    display: Display, title: str, tables: tuple[Listed, ...] = (), *, solo: bool = False
) -> SeatRequest | None:
    """Ask for a new table's rules. None if the player backs out.

    `tables` are those that the lobby already has. `solo` is for a game against bots alone.
    """
    start = usual_rules(display.user.options, display.user.profile, tables)
    form = _NewTableForm(display, start, solo=solo)
    is_confirmed = await form.run(title, _("Deal") if solo else _("Open the table"))
    return form.request() if is_confirmed else None
