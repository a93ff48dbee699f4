"""What runs in the child: a harness for each language, which calls the solution for each request.

Start with `harness.py`. For a replay, `rewriting.py` puts hooks into Python, `tracer.py` traces
it and sends `events.py`, and `describing.py` turns its values into text and numbers. `adapter.hpp`
makes the arguments for C++. All are copied beside a solution, so there they import nothing from
Knight Path. `running/calls.py` describes what they say.
"""
