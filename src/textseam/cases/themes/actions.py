"""What a fix does, in the words that mean much the same.

Embeddings can't stand in for this list: they put "cleaned the gasket" nearer to "replaced the
gasket" than "installed a new gasket".
"""

_SYNONYMS = {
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


def actions_in(language: str) -> list[list[str]]:
    return [words.split() for words in _SYNONYMS.get(language, ())]
