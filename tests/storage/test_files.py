from game.storage.files import natural_order, reason_for


def test_names_are_ordered_by_their_numbers_whatever_their_case():
    names = ["1-intro", "2-queue", "10-proof", "week", "week2", "Week2b", "Week10"]
    assert sorted(names[3:] + names[:3], key=natural_order) == names


def test_a_reason_keeps_the_capitals_after_its_first_letter():
    assert reason_for(ValueError("It holds over 64 MiB")) == "it holds over 64 MiB"
