"""A user's own solution: checked, replayed and watched for saves. It builds on compare."""
