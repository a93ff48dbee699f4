"""A run is one method on one board: a scene and a report for each position of playback."""
