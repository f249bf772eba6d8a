"""Solving by search."""
