"""Trains the tagger behind Segue's rewriter of free text."""
