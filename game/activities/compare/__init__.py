"""Other ways to look at a search.

`race.py` runs two methods side by side. `graph_layout.py` arranges a board as a graph with a row
for each layer, `graph_placement.py` turns that into pixels, and `graph_image.py` draws it.
`graph_picture.py` adds what moves. `graph.py` shows the graph as the search goes, and `proof.py`
uses it to show that no path is shorter. Start with `graph_layout.py`.
"""
