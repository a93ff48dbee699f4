"""Reads whose a file is from the name that Canvas or Moodle gave it.

Canvas and Moodle are websites on which students submit work. A `Label` is what such a name says:
the file's owner, its original name and, for Canvas, the number of the upload.

Moodle's names can't be mistaken. Canvas's are only `name_id_upload_file`, which people also write
for other reasons. So they are believed only if all the names in a folder agree with how Canvas
works. A label is certain if nobody would have typed that name by hand.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

CANVAS = "Canvas"
MOODLE = "Moodle"

# A folder Name_id_assignsubmission_file, or that before the name of each file.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
# name_[LATE_]id_upload_file, or name_[LATE_]id_text.html. An anonymous one has no name.
_AFTER_THE_ID = r"_(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_CANVAS = re.compile(rf"(?P<name>.+?)_(?P<late>LATE_|late_)?(?P<id>[1-9]\d*){_AFTER_THE_ID}")
_ANONYMOUS = re.compile(
    rf"(?P<name>)(?P<late>LATE_|late_)?(?P<id>anon_(?!LATE_)[^\W_]+){_AFTER_THE_ID}"
)
# A group's name may end in a small number, as in team_7_501_9001_a.py.
_CANVAS_GROUP = re.compile(
    rf"(?P<name>.+?_\d\d?)_(?P<late>LATE_|late_)?(?P<id>[1-9]\d*){_AFTER_THE_ID}"
)
_GROUP_WORD = re.compile(r"\b(group|team)(?![a-z])", re.IGNORECASE)
_RESUBMITTED = re.compile(r"-\d+(?=\.\w+$)")  # Canvas makes moves-1.py of a second moves.py
CANVAS_ZIP = re.compile(r"submissions( ?\(\d+\)|-\d+)?\.zip")  # a browser numbers a second one


@dataclass(frozen=True)
class Owner:
    """Whose a submission is. Without a website, the name is that of a file or a folder."""

    name: str
    id: str = ""
    website: str = ""
    # Only Canvas says. A student's late file and their earlier one still have the same owner.
    is_late: bool | None = field(default=None, compare=False)
    is_a_file: bool = False
    is_a_moodle_group: bool = False  # as far as the name shows

    @property
    def importable_id(self) -> str:
        """Return the id, or "" if it is anonymous, since scores can't be imported by such an id."""
        return self.id if self.id.isdecimal() else ""


class Label(NamedTuple):
    """What a website's name for a file or a folder says."""

    owner: Owner
    file: str  # "" for a folder
    upload: str = ""  # Canvas's number for the file
    is_certain: bool = True  # nobody would have typed such a name

    @property
    def own_name(self) -> str:
        """Return the file's name as the student gave it."""
        return _RESUBMITTED.sub("", self.file) if self.owner.website == CANVAS else self.file


def moodle_label(name: str) -> Label | None:
    found = _MOODLE.fullmatch(name)
    if not found:
        return None
    # Only the default group, of the students who are in no other, has no id.
    is_a_group = not found["id"] or bool(_GROUP_WORD.search(found["name"]))
    owner = Owner(found["name"], found["id"] or "", MOODLE, is_a_moodle_group=is_a_group)
    return Label(owner, found["file"])


def canvas_label(name: str) -> Label | None:
    """Return what the name would mean if Canvas had given it."""
    found = _ANONYMOUS.fullmatch(name) or _as_a_student_or_a_group(name)
    if not found or found["name"] != found["name"].lower():  # Canvas writes no capitals there
        return None
    owner = Owner(found["name"], found["id"], CANVAS, is_late=bool(found["late"]))
    is_certain = found["late"] == "LATE_" or bool(found["page"]) or not found["name"]
    return Label(owner, found["file"] or found["page"], found["upload"] or "", is_certain)


def _as_a_student_or_a_group(name: str) -> re.Match[str] | None:
    """Match a Canvas name. Of three numbers, the first is a group's if it is the shortest."""
    student = _CANVAS.fullmatch(name)
    group = _CANVAS_GROUP.fullmatch(name)
    if not student or not group or group["name"] != f"{student['name']}_{student['id']}":
        return student
    if group["page"] or len(student["id"]) < min(len(group["id"]), len(group["upload"])):
        return group
    return student


def labels_of(files: list[str], folders: Iterable[str]) -> dict[str, Label]:
    """Return the label of each name in one folder, leaving out the names that have none."""
    from_moodle = {name: label for name in (*folders, *files) if (label := moodle_label(name))}
    other_files = [name for name in files if name not in from_moodle]  # Canvas makes no folders
    from_canvas = {name: label for name in other_files if (label := canvas_label(name))}
    return from_moodle | _without_doubtful_ids(_believed(from_canvas))


def _believed(labels: dict[str, Label]) -> dict[str, Label]:
    """Return only the labels that Canvas could have written, by the names of their files."""
    certain_owners = {label.owner for label in labels.values() if label.is_certain}
    contradicted = _contradicted(list(labels.values()))
    believed = {}
    for name, label in labels.items():
        if label.owner in certain_owners:  # one certain label vouches for the owner's others
            believed[name] = label._replace(is_certain=True)
        elif label not in contradicted:
            believed[name] = label
    return believed


def _contradicted(labels: list[Label]) -> set[Label]:
    """Return the labels that Canvas can't have written, as they repeat what it keeps unique."""
    owners = {label.owner for label in labels}
    if len(owners) > 1 and len({owner.name for owner in owners}) == 1:
        return set(labels)  # everyone's "name" is one prefix, as in lab_1_2_a.py and lab_3_4_a.py
    id_uses = Counter(owner.id for owner in owners)
    upload_uses = Counter(label.upload for label in labels)
    file_uses = Counter((label.owner, label.file) for label in labels)
    return {
        label
        for label in labels
        if id_uses[label.owner.id] > 1
        or upload_uses[label.upload] > 1
        or file_uses[label.owner, label.file] > 1
    }


def _without_doubtful_ids(labels: dict[str, Label]) -> dict[str, Label]:
    """Drop unclear ids. In team_101_5012_9001_a.py, beside team_102_..., it is 101 or 5012."""
    owners = {label.owner for label in labels.values()}
    uses = Counter(owner.name for owner in owners)
    safe = dict(labels)
    for name, label in labels.items():
        has_a_third_number = re.match(r"\d+_", label.file)
        if has_a_third_number and uses[label.owner.name] > 1 and not label.is_certain:
            owner = replace(label.owner, name=f"{label.owner.name}_{label.owner.id}", id="")
            safe[name] = label._replace(owner=owner)
    return safe
