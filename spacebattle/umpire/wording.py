"""The umpire's log in English. A line says what happened, and what to do about it on the table.

A side's name may be singular or plural, so it never stands before a verb in the present tense.
"""

from spacebattle.umpire.hunt import Entry, News
from spacebattle.umpire.sight import HuntView

_LINES: dict[News, str] = {
    "dealt": "Put down tokens {tokens} for {side}.",
    "search-succeeded": "The global search succeeds, and {side} may reveal a token.",
    "search-failed": "The global search by {side} finds nothing.",
    "challenged": "{first} closes on {other} token {token}. {other} must choose a crew to answer.",
    "contact-made": "{first} makes contact with {other} token {token}.",
    "contact-missed": "{first} searches for {other} token {token}, and misses it.",
    "was-dummy": "{side} token {token} is a dummy. Take it off.",
    "revealed": "{side} token {token} is {ships}. Swap it for the model.",
    "mine-passed": "{side} token {token} passes a captor mine safely.",
    "surfaced": "{side} attacked with {ships}, from token {token}. Swap it for the model.",
    "fired": "{side} attacked with {ships}.",
    "localised": "{first} localises {rest}, which can now be attacked.",
    "not-localised": "{first} fails to localise {rest}.",
    "gave-itself-away": "Firing gives away {ships}, which can now be attacked.",
    "dived": "{ships} broke contact. Swap the model for {side} token {token}.",
    "held": "{first} holds on to {rest}, which cannot break contact.",
    "evading": "The roll to evade is passed for {ships}: a dummy may be moved.",
    "not-evading": "The roll to evade is failed for {ships}.",
    "shifted": "Move {side} token {token} to within thrust of token {anchor}. The two are secretly shuffled.",
    "restored": "Put {side} token {token} back within thrust of token {anchor}. The two are secretly shuffled.",
    "left": "{ships} is out of the battle.",
    "returned": "{ships} is in the battle after all.",
    "tokens-removed": "{side} lost a subship. Take off its tokens: {tokens}.",
    "turn-ended": "{side} ended turn {turn}.",
}
_MINE_GOES_OFF = " The captor mine goes off."


def describe(entry: Entry, view: HuntView) -> str:
    ships, tokens = list(entry.ships), [str(number) for number in entry.tokens]
    line = _LINES[entry.news].format(
        side=view.sides[entry.side].name,
        other=view.sides[1 - entry.side].name,
        turn=entry.turn,
        ships=_listed(ships),
        first=_listed(ships[:1]),
        rest=_listed(ships[1:]),
        tokens=_listed(tokens),
        token=_listed(tokens[:1]),
        anchor=_listed(tokens[1:]),
    )
    return line + _MINE_GOES_OFF if (entry.rule, entry.news) == ("X17", "revealed") else line


def _listed(words: list[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)
