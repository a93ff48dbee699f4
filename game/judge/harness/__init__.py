"""Runs inside the child: copied beside a solution, it calls that for each request.

These files import nothing from Knight Path. `running/calls.py` describes what they say.
"""
