"""From labelled recordings and tables to models, scores and reports."""
