"""From recordings and tables to labelled examples."""
