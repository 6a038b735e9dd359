"""What a case base is too small to teach about the words of problems and fixes."""

# They say that something is wrong, but not what.
_COMPLAINTS = {
    "en": """not doesn't don't isn't won't can't cannot unable work works working problem problems
        issue issues help please hello hi thanks thank regards""",
}
# What a fix does, in words that mean much the same. Embeddings can't stand in for this: they put
# "cleaned the gasket" nearer to "replaced the gasket" than "installed a new gasket".
_ACTIONS = {
    "en": (
        "replace swap exchange change renew new",
        "restart reboot relaunch",
        "update upgrade latest",
        "revert rollback roll downgrade",
        "reinstall",
        "uninstall",
        "reset",
        "restore recover",
        "rebuild rebuilt recreate regenerate",
        "enable activate",
        "disable deactivate",
        "increase raise enlarge",
        "decrease reduce",
        "delete clear purge flush empty",
        "unlock unblock",
        "reconnect reseat reattach replug",
        "tighten retighten torque retorque",
        "loosen",
        "clean wipe wash",
        "lubricate lube grease",
        "adjust readjust calibrate recalibrate",
        "repair mend",
        "charge recharge",
        "refund reimburse",
    ),
}


def complaints_in(language: str) -> list[str]:
    return _COMPLAINTS.get(language, "").split()


def actions_in(language: str) -> list[list[str]]:
    return [words.split() for words in _ACTIONS.get(language, ())]
