"""The tools that every picture is made with. Nothing here knows the game."""
