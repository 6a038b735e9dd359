"""Ordinary words that stand where a name or a password could."""

from textseam.text.stop_words import STOP_WORDS


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


FUNCTION_WORDS = STOP_WORDS["en"] | word_set("no not please yes")

# What is said of a password, as opposed to what it is.
STATES = word_set(
    """true false null none nil undefined empty blank n/a string str text bool boolean int
    varchar char required optional missing unknown invalid valid incorrect correct wrong
    right bad good ok okay fine weak strong long short old new same different expired
    expires locked reset changed set unset lost forgotten forgot hidden shown known sent
    kept gone sync safe secure insecure default case-sensitive sensitive plain plaintext
    clear cleartext failed failure error denied rejected accepted enter type use try see
    click check cannot can't unable login log sign access work works continue connect
    something anything nothing whatever one two done given written stolen broken redacted
    removed unique simple complex random due out up off on prompt field options option
    flag argument parameter value policy falsch abgelaufen ungültig korrekt richtig leer
    incorrecta incorreta expiré expirada"""
)

# An account of such a name is nobody in particular.
ROLES = word_set(
    """admin administrator agent anonymous asker assistant author automation bot caller client
    customer deleted desk end engineer enduser ghost guest help helpdesk info it l1 l2 l3 mail
    moderator n a na nobody none noreply null office operations operator ops owner reporter
    requester root sales service servicedesk staff support system team tech technical technician
    test unassigned unknown user true false yes no"""
)

# Names and handles that are words too.
WORDY_NAMES = FUNCTION_WORDS | word_set(
    """will mark bill may june april august grant chase pat rob sue art max min ray rich frank hope
    grace faith joy dawn rose drew don jack bob chip cliff dean earl gene guy lane miles nick penny
    ruby sky summer wade ben van von der den del la le li lo ma mac sun day page post price read
    young long short little small strong good best white black brown green gray grey blue red gold
    silver king bell ball bird fox wolf hill wood stone field hall house park bridge brook river
    north south east west street case cook baker hunter driver porter carter mason walker power
    law love key lock link port close sharp swift rust go java python linux windows cloud server
    network data code dev web net printer build master main core home user mouse screen light
    dark night star storm snow rain winter spring free new old big fast bug error cache shell
    byte bit pixel root null void zero one two jan mar dec"""
)

# Those who are greeted without being named.
CROWDS = word_set(
    """everyone everybody someone anyone guys folks fellas friend friends people world sir sirs
    madam dear community developers devs experts forum list members users colleagues poster update
    edit steps environment regards great"""
)

# Before "at example.org", they show that it is a site.
BEFORE_A_SITE = word_set(
    """look looks available found online site website page server account out up least help service
    team forum docs documentation more information details point points people folks work works live
    register login blog map maps data project issue question ticket profile list wiki file files
    tiles one"""
)
