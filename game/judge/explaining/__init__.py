"""Says why a solution failed, and only what is sure.

`hints` tests its answers against `models` of bugs, in any language. The rest is for Python. Start
at `recording`, which makes a replay (`trace`) once it knows the code's `structures`. `routes` finds
how the code came to each square, and `first_wrong` finds the step to blame, with `wrong_search`
and `wrong_table`. `circles` says what an endless loop repeats.
"""
