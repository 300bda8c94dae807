"""Sorts clips into classes that are given by a few examples each. Needs no torch."""
