"""How well people play, from their saved games, and positions to get better on."""
