"""The session, its runs and the Activity interface. Nothing here needs a screen."""
