"""What the waiting room and the game share: the menu, the banner, the chat and most pages."""
