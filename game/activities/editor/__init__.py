"""The course editor, where a teacher writes and orders lessons. It builds on lessons."""
