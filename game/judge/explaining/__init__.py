"""Says why a solution failed, and only what is sure.

`hints` compares its answers with `models` of bugs, in any language. The rest is for Python. Start
at `recording`, which finds the code's data `structures` and their `encoding`, and makes a `replay`.
`analysed_run` finds the code's path to each square, and `first_wrong` finds the step to blame, with
`wrong_search` and `wrong_table`. `repetition` says what an endless loop repeats.
"""
