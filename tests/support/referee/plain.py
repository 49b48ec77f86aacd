"""A second model of every size and rule, written for plainness. It shares no logic with ours."""

from netcards.cards import Card

RANKS = "23456789TJQKA"
TAKEN_OUT = {3: ["2D"], 4: [], 5: ["2D", "2C"], 6: ["2D", "2C", "3C", "2S"]}
FIRST_LEAD = {3: "2C", 4: "2C", 5: "3C", 6: "4C"}
SEATS_TO_THE_LEFT = {3: [1, 2, 0], 4: [1, 3, 2, 0], 5: [1, 4, 2, 3, 0], 6: [1, 5, 2, 4, 3, 0]}


class PlainHand:
    def __init__(self, rules, deal, number: int, totals) -> None:
        self.rules, self.size, self.totals = rules, rules.players, totals
        self.hands = [[str(card) for card in cards] for cards in deal]
        every_card = sorted(rank + suit for rank in RANKS for suit in "CDHS")
        dealt = [card for hand in self.hands for card in hand]
        assert sorted(dealt + TAKEN_OUT[self.size]) == every_card
        cycle = SEATS_TO_THE_LEFT[self.size]
        cycle = {"alternate": cycle, "no-hold": cycle[:-1], "none": [0]}[rules.passing]
        self.shift = cycle[(number - 1) % len(cycle)]
        self.passes, self.table, self.played = [], [], []
        self.tricks = [[] for _ in deal]
        self.leader = None
        if self.shift == 0:
            self.find_leader()

    def find_leader(self) -> None:
        self.leader = [FIRST_LEAD[self.size] in hand for hand in self.hands].index(True)

    def move(self, cards) -> None:
        names = [str(card) for card in cards]
        if self.leader is None:
            self.pass_on(names)
        else:
            self.play(*names)

    def pass_on(self, cards) -> None:
        self.passes.append(cards)
        if len(self.passes) == self.size:
            for seat, given in enumerate(self.passes):
                for card in given:
                    self.hands[seat].remove(card)
                    self.hands[(seat + self.shift) % self.size].append(card)
            self.find_leader()

    def play(self, card: str) -> None:
        self.hands[self.turn()].remove(card)
        self.table.append(card)
        self.played.append(card)
        if len(self.table) == self.size:
            power = [RANKS.index(c[0]) if c[1] == self.table[0][1] else -1 for c in self.table]
            self.leader = (self.leader + power.index(max(power))) % self.size
            self.tricks[self.leader].append(self.table)
            self.table = []

    def turn(self) -> int:
        return (self.leader + len(self.table)) % self.size

    def legal(self) -> set[Card]:
        return {Card.parse(card) for card in self.allowed(self.hands[self.turn()])}

    def allowed(self, hand: list[str]) -> list[str]:
        if not self.played:
            return [FIRST_LEAD[self.size]]
        if self.table:
            if following := [card for card in hand if card[1] == self.table[0][1]]:
                return following
            if len(self.played) < self.size and not self.rules.first_trick_points:
                return [card for card in hand if card[1] != "H" and card != "QS"] or hand
            return hand
        broken = any(card[1] == "H" for card in self.played)
        if self.rules.queen_breaks_hearts and "QS" in self.played:
            broken = True
        if self.rules.must_break_hearts and not broken:
            return [card for card in hand if card[1] != "H"] or hand
        return hand

    def scores(self) -> list[int]:
        penalties, extras = [], []
        for tricks in self.tricks:
            cards = [card for trick in tricks for card in trick]
            penalties.append(sum(card[1] == "H" for card in cards) + 13 * ("QS" in cards))
            jack = -10 if self.rules.jack_of_diamonds and "JD" in cards else 0
            extras.append(jack + (-5 if self.rules.zero_tricks_bonus and not tricks else 0))
        if 26 not in penalties:
            return [penalty + extra for penalty, extra in zip(penalties, extras, strict=True)]
        shooter = penalties.index(26)
        took_all = len(self.tricks[shooter]) * self.size == len(self.played)
        prize = 52 if self.rules.sun and took_all else 26
        old = [extra + prize * (seat != shooter) for seat, extra in enumerate(extras)]
        new = [extra - prize * (seat == shooter) for seat, extra in enumerate(extras)]
        after = [total + score for total, score in zip(self.totals, old, strict=True)]
        would_lose = max(after) >= self.rules.target and min(after) < after[shooter]
        return {"old": old, "new": new, "auto": new if would_lose else old}[self.rules.moon]
