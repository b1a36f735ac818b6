"""Formats that only earlier releases write."""
