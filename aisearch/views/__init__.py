"""Tables, pictures and the player. They know scenes, and nothing of the algorithms."""
