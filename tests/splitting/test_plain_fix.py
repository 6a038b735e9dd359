import pytest

import textseam

TEMPLATES = [
    "h3. Steps to Reproduce\nI replaced the roll.\n\nh3. Actual Result\nIt smears. Badly.",
    "### To Reproduce\nReplace the roll.\n\n### Expected behavior\nSet the ink to dry.",
    "Steps to reproduce:\n1. Replace the roll.\n\nActual result: it smears.",
]


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_templates_sections_are_the_problem(template):
    alone, solved = textseam.split([template, f"{template}\n\nInstalled the new driver."])
    assert (alone.problem, alone.fix) == (template, ())
    assert (solved.problem, solved.fix_text) == (template, "Installed the new driver.")


@pytest.mark.parametrize(
    "reply",
    ["Please send us the print log.", "okay, thanks for your help!", "Closing as a duplicate."],
)
def test_a_request_thanks_or_a_refusal_is_no_solution(reply):
    (split,) = textseam.split(f"The plotter smears every page.\n\n{reply}")
    assert (split.fix, split.flags, split.solved < 0.2) == ((), ("no_solution",), True)


def test_the_fix_is_the_solution_without_its_courtesies():
    reply = "Hi,\nThanks for getting in touch. Replaced the blade. Hope this helps!\n\nFacilities"
    (split,) = textseam.split(f"The plotter smears every page.\nThanks,\nDrawing Office\n\n{reply}")
    assert (split.solution, split.fix_text) == (reply, "Replaced the blade.")
    assert split.solved > 0.9


def test_no_solution_is_less_sure_where_the_cut_was_in_doubt():
    opening, reply = "The plotter smears every page.", "Please send us the print log."
    (only_cut,) = textseam.split(f"{opening}\n\n{reply}")
    (one_of_many,) = textseam.split(f"{opening} It is new. It hums. The ink is blue.\n\n{reply}")
    assert only_cut.flags == one_of_many.flags == ("no_solution",)
    assert one_of_many.confidence < only_cut.confidence - 0.05
