"""A user's own solution in the window: checked, run on the board on show, and watched for saves."""
