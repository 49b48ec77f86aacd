"""Pages, forms and pieces that several screens use."""
