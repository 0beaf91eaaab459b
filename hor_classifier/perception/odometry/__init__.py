"""The scanner's own motion over the ground."""
