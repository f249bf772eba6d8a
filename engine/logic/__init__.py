"""Reasoning as people do it."""
