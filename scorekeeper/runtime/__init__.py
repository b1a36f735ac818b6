"""Packs Python, our code and the service worker for phones, and serves or writes them out."""
