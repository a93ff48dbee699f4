"""Two other ways to look at a search: beside a second method, and as a graph."""
