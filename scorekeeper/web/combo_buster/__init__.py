"""Combo Buster’s forms, figures, referee page and referee routes."""
