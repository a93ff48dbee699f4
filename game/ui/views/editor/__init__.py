"""The course editor, which takes the panel's place: a list of lessons, or one lesson's words."""
