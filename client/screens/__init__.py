"""The full-screen interface. A screen is an async function that draws a layer and reads input.

The folders follow what a person is doing, and each imports only those after it: `starting`,
`groups`, `visiting`, `waiting` and `playing`, `any_table`, `looking_back`, `card_table`
and `common`.
"""
