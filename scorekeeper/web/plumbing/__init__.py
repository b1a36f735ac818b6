"""What every request needs: its context, guards, errors, files and streams."""
