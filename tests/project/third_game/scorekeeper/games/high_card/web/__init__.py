"""High Card's pages."""
