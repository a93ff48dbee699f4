"""The parts of the panel: one function for each kind of block that a report can hold."""
