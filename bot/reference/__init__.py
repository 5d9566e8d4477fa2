"""Looking things up: the pages that ship in `data/`, and the cards."""
