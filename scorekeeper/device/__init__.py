"""The same pages on the phone, over a store in memory."""
