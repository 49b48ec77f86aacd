"""A second model of every size and rule, written for plainness. It shares no logic with ours."""

from netcards.cards import Card

RANKS = "23456789TJQKA"
TAKEN_OUT = {3: ["2D"], 4: [], 5: ["2D", "2C"], 6: ["2D", "2C", "3C", "2S"]}
FIRST_LEAD = {3: "2C", 4: "2C", 5: "3C", 6: "4C"}
SEATS_TO_THE_LEFT = {3: [1, 2, 0], 4: [1, 3, 2, 0], 5: [1, 4, 2, 3, 0], 6: [1, 5, 2, 4, 3, 0]}
PAIRS = {4: [[0, 2], [1, 3]], 6: [[0, 3], [1, 4], [2, 5]]}
SPADE_POINTS = {
    "standard": {"QS": 13},
    "black-maria": {"QS": 13, "KS": 10, "AS": 7},
    "spot": {"QS": 25},
}
HAND_TOTAL = {"standard": 26, "black-maria": 43, "spot": 129}
LAST_POSSIBLE_HAND = 300


class PlainHand:
    def __init__(self, rules, deal, number, totals, *, is_agreed_last=False):
        self.rules = rules
        self.size = rules.players
        self.totals = totals
        self.is_last = is_agreed_last or number in (rules.hands, LAST_POSSIBLE_HAND)
        self.hands = [[str(card) for card in cards] for cards in deal]
        every_card = sorted(rank + suit for rank in RANKS for suit in "CDHS")
        dealt = [card for hand in self.hands for card in hand]
        assert sorted(dealt + TAKEN_OUT[self.size]) == every_card
        usual = SEATS_TO_THE_LEFT[self.size]
        cycles = {"alternate": usual, "no-hold": usual[:-1], "none": [0], "right": [self.size - 1]}
        cycle = cycles[rules.passing]
        self.shift = cycle[(number - 1) % len(cycle)]
        self.passes = []
        self.table = []
        self.played = []
        self.tricks = [[] for _ in deal]
        self.leader = None
        if self.shift == 0:
            self.find_leader()

    def find_leader(self):
        self.leader = [FIRST_LEAD[self.size] in hand for hand in self.hands].index(True)

    def move(self, cards):
        names = [str(card) for card in cards]
        if self.leader is None:
            self.pass_on(names)
        else:
            self.play(*names)

    def pass_on(self, cards):
        self.passes.append(cards)
        if len(self.passes) == self.size:
            for seat, given in enumerate(self.passes):
                for card in given:
                    self.hands[seat].remove(card)
                    self.hands[(seat + self.shift) % self.size].append(card)
            self.find_leader()

    def play(self, card):
        self.hands[self.turn()].remove(card)
        self.table.append(card)
        self.played.append(card)
        if len(self.table) == self.size:
            power = [RANKS.index(c[0]) if c[1] == self.table[0][1] else -1 for c in self.table]
            self.leader = (self.leader + power.index(max(power))) % self.size
            self.tricks[self.leader].append(self.table)
            self.table = []

    def turn(self):
        return (self.leader + len(self.table)) % self.size

    def legal(self):
        return {CARDS[card] for card in self.allowed(self.hands[self.turn()])}

    def allowed(self, hand):
        if not self.played:
            return [FIRST_LEAD[self.size]]
        if self.table:
            following = [card for card in hand if card[1] == self.table[0][1]]
            choices = following or hand
            if len(self.played) < self.size and not self.rules.first_trick_points:
                return [card for card in choices if self.penalty(card) == 0] or choices
            return choices
        broken = any(card[1] == "H" for card in self.played)
        if self.rules.queen_breaks_hearts and "QS" in self.played:
            broken = True
        if self.rules.must_break_hearts and not broken:
            return [card for card in hand if card[1] != "H"] or hand
        return hand

    def penalty(self, card):
        if card[1] != "H":
            return SPADE_POINTS[self.rules.scoring].get(card, 0)
        return RANKS.index(card[0]) + 2 if self.rules.scoring == "spot" else 1

    def tricks_of_team(self, seat):
        if not self.rules.partners:
            return self.tricks[seat]
        [(first, second)] = [pair for pair in PAIRS[self.size] if seat in pair]
        return self.tricks[first] + self.tricks[second]

    def scores(self):
        penalties = []
        extras = []
        for seat in range(self.size):
            cards = [card for trick in self.tricks_of_team(seat) for card in trick]
            penalties.append(sum(self.penalty(card) for card in cards))
            jack = -10 if self.rules.jack_of_diamonds and "JD" in cards else 0
            extras.append(jack + (-5 if self.rules.zero_tricks_bonus and not cards else 0))
        total = HAND_TOTAL[self.rules.scoring]
        shooters = [seat for seat in range(self.size) if penalties[seat] == total]
        if not shooters:
            return [penalty + extra for penalty, extra in zip(penalties, extras, strict=True)]
        took_all = len(self.tricks_of_team(shooters[0])) * self.size == len(self.played)
        prize = 2 * total if self.rules.sun and took_all else total
        old = [extra + prize * (seat not in shooters) for seat, extra in enumerate(extras)]
        new = [extra - prize * (seat in shooters) for seat, extra in enumerate(extras)]
        winners = self.winners_after(old)
        would_lose = winners and shooters[0] not in winners
        return {"old": old, "new": new, "auto": new if would_lose else old}[self.rules.moon]

    def winners(self):
        return self.winners_after(self.scores())

    def winners_after(self, scores):
        after = [total + score for total, score in zip(self.totals, scores, strict=True)]
        if self.is_last or (self.rules.hands == 0 and max(after) >= self.rules.target):
            return [seat for seat in range(self.size) if after[seat] == min(after)]
        return []


CARDS = {rank + suit: Card.parse(rank + suit) for rank in RANKS for suit in "CDHS"}
