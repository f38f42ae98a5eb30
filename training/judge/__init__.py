"""Fits the weights of the judge that says whether passages answer a question."""
