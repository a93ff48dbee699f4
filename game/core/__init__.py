"""The session and the Activity interface. Nothing here needs a screen."""
