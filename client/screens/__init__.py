"""The full-screen interface. A screen is an async function that draws a layer and reads input.

The folders follow what a person is doing. Each imports only those after it: `starting`, then
`waiting` and `playing`, then `looking_back`, `card_table` and `common`.
"""
