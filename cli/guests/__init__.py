"""Letting people in through this computer. Each is an ordinary peer, so the table never knows."""
