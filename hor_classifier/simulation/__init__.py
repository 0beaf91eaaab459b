"""Rooms, people and a ray-cast scanner, for training, the demo and tests."""
