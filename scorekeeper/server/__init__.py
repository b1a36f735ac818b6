"""The ASGI server around the Flask app: buffered bodies, event streams, start and stop."""
