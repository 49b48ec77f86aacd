"""The rows of the rules form: each rule's choices, and the presets."""

from dataclasses import replace

from client.text import rules as words
from client.text.language import _
from client.text.rules import Option
from netcards.hearts import Rules
from netcards.hearts.rules import PARTNER_SIZES, PRESETS, SIZES

_USUAL_TARGETS = (25, 50, 75, 100, 150, 200, 300, 500)
_USUAL_LENGTHS = (0, 1, 2, 3, 4, 6, 8, 12, 16, 20)


def presets() -> dict[str, tuple[str, str]]:
    """The label and the explanation of each preset, by its name in `PRESETS`."""
    black_maria = _("{values} Always pass right; hearts may be led at once.")
    spot = _("{values} The game goes to {target}.")
    return {
        "dame-de-pique": (_("Dame de Pique"), _("The usual game: a heart or Q♠ breaks hearts.")),
        "classic": (_("Classic"), _("Only a heart breaks hearts.")),
        "omnibus": (_("Omnibus"), _("J♦ scores −10, and taking no trick scores −5.")),
        "black-maria": (
            _("Black Maria"),
            black_maria.format(values=words.explain_values(PRESETS["black-maria"])),
        ),
        "spot": (
            _("Spot"),
            spot.format(
                values=words.explain_values(PRESETS["spot"]), target=PRESETS["spot"].target
            ),
        ),
    }


def with_preset(rules: Rules, name: str) -> Rules:
    """`rules` changed to the preset `name`.

    The number of players, the number of hands and the partnerships are kept. So is the target if it
    seems to be the player's own choice: neither the default, nor that of the preset being replaced.
    """
    preset = PRESETS[name]
    old_preset = PRESETS[words.preset_of(rules) or name]
    is_own_target = rules.target not in (old_preset.target, Rules().target)
    return replace(
        preset,
        players=rules.players,
        target=rules.target if is_own_target else preset.target,
        hands=rules.hands,
        partners=rules.partners,
    )


def options(rules: Rules) -> dict[str, Option]:
    """A row for each field of `Rules`, by the field's name."""
    targets = {target: str(target) for target in sorted({*_USUAL_TARGETS, rules.target})}
    counts = sorted({*_USUAL_LENGTHS, rules.hands})
    lengths = {hands: words.length(replace(rules, hands=hands)) for hands in counts}
    return {
        "players": _players_option(rules),
        "hands": Option(_("Length"), lengths, words.explain_ending(rules)),
        "partners": _partners_option(rules),
        "target": Option(_("Target"), targets, words.explain_ending(rules)),
        "scoring": Option(_("Scoring"), words.scorings(), words.explain_values(rules)),
        "passing": Option(_("Passing"), words.passings(), words.explain_passing(rules)),
        "must_break_hearts": words.switch(
            _("Hearts must be broken"), words.explain_heart_lead(rules)
        ),
        "queen_breaks_hearts": words.switch(_("Q♠ breaks hearts"), _explain_queen(rules)),
        "first_trick_points": words.switch(
            _("Points on the first trick"), words.explain_first_trick(rules)
        ),
        "jack_of_diamonds": words.switch(_("J♦ −10"), words.explain_jack(rules)),
        "zero_tricks_bonus": words.switch(_("No tricks −5"), words.explain_zero_tricks(rules)),
        "moon": Option(_("Moon"), words.moons(), words.explain_moon(rules)),
        "sun": words.switch(_("Sun"), words.explain_sun(rules)),
    }


def _players_option(rules: Rules) -> Option:
    sizes = PARTNER_SIZES if rules.partners else SIZES
    explanation = (
        _why_partners_need_an_even_table() if rules.partners else words.explain_size(rules)
    )
    return Option(_("Players"), {players: str(players) for players in sizes}, explanation)


def _partners_option(rules: Rules) -> Option:
    if rules.players in PARTNER_SIZES:
        return words.switch(_("Partners"), words.explain_partners(rules))
    return Option(_("Partners"), {False: _("no")}, _why_partners_need_an_even_table())


def _why_partners_need_an_even_table() -> str:
    return _("Partners sit opposite each other, so they need four or six players.")


def _explain_queen(rules: Rules) -> str:
    if rules.must_break_hearts:
        return words.explain_heart_lead(rules)
    return _("This changes nothing while hearts need not be broken.")
