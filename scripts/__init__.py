"""Development tools. Run one as `python -m scripts.NAME` from the top of the checkout."""
