"""What the classifier knows of each segment."""
