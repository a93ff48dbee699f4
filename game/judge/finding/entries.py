"""Groups the files of a folder into entries, and reads the labels that say whose they are.

An entry is one name in a folder, with its file or all the files inside it. A file's `parts` are its
folders and its name, so its first part is the name of its entry.
"""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from game.judge.finding.owners import CANVAS_ZIP, Label, Owner, labels_of
from game.judge.finding.unpack import File

Entries = dict[str, list[File]]


def as_entries(files: list[File]) -> Entries:
    entries: Entries = {}
    for file in files:
        entries.setdefault(file.parts[0], []).append(file)
    return entries


def labels_of_entries(entries: Entries) -> dict[str, Label]:
    files = [name for name in entries if is_zip(name) or entries[name][0].is_at_the_top]
    return labels_of(files, folders=entries.keys() - files)


def entries_by_owner(entries: Entries, labels: dict[str, Label]) -> dict[Owner, Entries]:
    """Group the entries by owner, and give their files the names that the student gave them."""
    late_owners = {label.owner for label in labels.values() if label.owner.is_late}
    entries_of: dict[Owner, Entries] = {}
    for name, files in entries.items():
        label = labels[name]
        owner = replace(label.owner, is_late=True) if label.owner in late_owners else label.owner
        renamed = [without_top(file, label.own_name) for file in files]
        entries_of.setdefault(owner, {})[name] = renamed
    return entries_of


def max_owners_in_a_folder(files: list[File]) -> int:
    """Return the most students that Canvas or Moodle names side by side, at any depth."""
    entries = as_entries(files)
    most = len({label.owner for label in labels_of_entries(entries).values()})
    for inside in entries.values():
        if deeper := [without_top(file) for file in inside if len(file.parts) > 1]:
            most = max(most, max_owners_in_a_folder(deeper))
    return most


def split_by_solution(
    folder: str, files: list[File], with_solution: list[File], depth: int = 0
) -> Iterator[tuple[str, list[File]]]:
    """Split a folder's files by subfolder, until each group has at most one file with a solution.

    Yield each group's path and its files. If ann/bfs.py and bob/bfs.py both have a solution, the
    paths are folder/ann and folder/bob. All the `files` have the same first `depth` parts.
    """
    solution_count = len(set(files).intersection(with_solution))
    # A zip can hold two files with the very same path, and no subfolder separates those.
    has_parts_left = any(len(file.parts) > depth for file in files)
    if solution_count <= 1 or not has_parts_left:
        yield "/".join([folder, *files[0].parts[:depth]]), files
        return
    files_by_prefix: dict[tuple[str, ...], list[File]] = {}
    for file in files:
        files_by_prefix.setdefault(file.parts[: depth + 1], []).append(file)
    for group in files_by_prefix.values():
        yield from split_by_solution(folder, group, with_solution, depth + 1)


def without_top(file: File, own_name: str = "") -> File:
    """Take off the first part of its name, which says whose it is, or put `own_name` there."""
    top, *rest = file.parts
    if own_name:
        return replace(file, parts=(own_name, *rest))
    return replace(file, parts=tuple(rest or [top]))


def as_seen_from(file: File, others: list[File]) -> dict[str, Path]:
    """Return the other files by their paths from its folder, such as ../tools/Rule.java."""
    folder = posixpath.join("/", *file.parts[:-1])
    return {
        posixpath.relpath(posixpath.join("/", *other.parts), folder): other.content
        for other in others
        if other.content and other != file
    }


def top_folder_of(file: File) -> Path:
    """Return the path in reports of the folder that is the first of the file's parts."""
    return file.display_path.parents[len(file.parts) - 2]


def is_in_canvas_zip(file: File) -> bool:
    return bool(CANVAS_ZIP.fullmatch(file.display_path.parents[len(file.parts) - 1].name))


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")
