"""These files run in the child. They are copied beside a solution, and call it for each request.

They import nothing from Knight Path. `running/calls.py` describes what they say.
"""
