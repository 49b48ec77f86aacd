"""Hearts: the cards, the rules, the fair deal and the bots.

The public API is what `netcards.cards`, `netcards.hearts` and `netcards.bots` list in
`__all__`. Every other module is internal and may change in any release.
"""
