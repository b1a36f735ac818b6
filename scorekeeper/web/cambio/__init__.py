"""Cambio’s forms, figures, referee page and referee route."""
