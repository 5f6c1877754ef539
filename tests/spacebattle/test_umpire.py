from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacebattle.umpire import actions as do
from spacebattle.umpire.hunt import Fleet, Hull, Roster, begin, told_apart
from spacebattle.umpire.rulings import act
from spacebattle.umpire.sight import hunt_view
from spacebattle.umpire.wording import describe
from tabletop.dice import DiceState
from tabletop.errors import InputError

HIDER, HUNTER = 0, 1
SHADE = Hull(name="Shade", mass=32, subship=True)
GHOST = Hull(name="Ghost", mass=32, subship=True, crew_quality=12)
CONVOY = (Hull(name="Terrier", mass=12), Hull(name="Beagle", mass=18, crew_quality=10), Hull(name="Ox", mass=40))


class Game:
    def __init__(self, *subships, wolfpacks=(), seed="table", **rules):
        sides = Fleet(name="Wolves", hulls=subships or (SHADE,)), Fleet(name="Convoy", hulls=CONVOY)
        self.hunt = act(begin(Roster(sides=sides, **rules), seed), HIDER, do.Deal(wolfpacks=wolfpacks))

    def act(self, side, action, *faces):
        self.hunt.dice = DiceState(self.hunt.dice.seed, self.hunt.dice.drawn, faces)
        self.hunt = act(self.hunt, side, action)
        view = hunt_view(self.hunt, side)
        assert describe(view.log[-1], view).endswith(".")
        return view.log[-1]

    def refuses(self, side, action, cause):
        with pytest.raises(InputError, match=cause):
            act(self.hunt, side, action)

    def pack(self, number=0):
        return hunt_view(self.hunt, HIDER).secrets.packs[number]

    @property
    def real(self):
        return self.pack().real_token

    @property
    def dummy(self):
        return next(number for number in self.pack().tokens if number != self.real)

    @property
    def tokens(self):
        return hunt_view(self.hunt, HUNTER).sides[HIDER].tokens


@pytest.mark.parametrize(("quality", "tokens"), [(6, 2), (8, 3), (10, 4), (12, 5)])
def test_u3_tokens_go_by_crew_quality(quality, tokens):
    assert Game(Hull(name="Shade", mass=32, subship=True, crew_quality=quality)).tokens == tuple(range(1, tokens + 1))


def test_u3_any_number_may_be_the_ship():
    reals = Counter(Game(seed=str(seed)).real for seed in range(300))
    assert sorted(reals) == [1, 2, 3]
    assert min(reals.values()) > 70


def test_u4_everywhere_only_the_real_token_attacks():
    game = Game()
    game.refuses(HIDER, do.Attack(subship="Shade", token=game.dummy), f"only from token {game.real}")
    assert game.act(HIDER, do.Attack(subship="Shade", token=game.real)).news == "surfaced"
    assert len(game.tokens) == 2


def test_u4_a_silent_hunter_is_under_one_in_its_number_of_tokens():
    game = Game(tokens="silent-hunter")
    assert game.real is None
    missed = game.act(HUNTER, do.CloseSearch(searcher="Terrier", token=1), 8, 1, 2)
    found = game.act(HUNTER, do.CloseSearch(searcher="Beagle", token=2), 8, 1, 1)
    assert [(entry.news, entry.rolls[0].die) for entry in (missed, found)] == [("was-dummy", 3), ("revealed", 2)]


def test_u5_more_passes_than_failures_reveals_a_chosen_token():
    game = Game()
    tied = game.act(HUNTER, do.GlobalSearch(), 4, 3)
    assert (tied.news, [roll.die for roll in tied.rolls]) == ("search-failed", [8, 10])
    game.refuses(HUNTER, do.Reveal(token=1), "only a successful")
    game.refuses(HUNTER, do.GlobalSearch(), "this turn's global search")
    game.act(HIDER, do.EndTurn())
    game.act(HUNTER, do.GlobalSearch(), 4, 4)
    game.refuses(HIDER, do.EndTurn(), "must choose a token")
    assert game.act(HUNTER, do.Reveal(token=game.real)).ships == ("Shade",)


def test_u5_with_no_escort_left_every_ship_searches_one_size_lower():
    game = Game()
    for escort in ("Terrier", "Beagle"):
        game.act(HUNTER, do.Muster(ship=escort, present=False))
    assert [roll.die for roll in game.act(HUNTER, do.GlobalSearch()).rolls] == [6]


def test_u6_a_tie_changes_nothing_and_a_searcher_tries_once():
    game = Game()
    assert game.act(HUNTER, do.CloseSearch(searcher="Terrier", token=1), 5, 5).news == "contact-missed"
    game.refuses(HUNTER, do.CloseSearch(searcher="Terrier", token=2), "this turn's close search")
    game.refuses(HUNTER, do.CloseSearch(searcher="Ox", token=2), "unknown searcher")


def test_u6_a_real_token_answers_with_its_own_crew_and_a_dummy_with_any():
    game = Game(SHADE, GHOST)
    assert game.act(HUNTER, do.CloseSearch(searcher="Terrier", token=game.real)).news == "challenged"
    game.refuses(HIDER, do.AnswerSearch(crew_quality=12), "can answer with d8")
    game.act(HIDER, do.AnswerSearch(crew_quality=8), 1, 1)
    game.act(HUNTER, do.CloseSearch(searcher="Beagle", token=game.dummy))
    assert game.act(HIDER, do.AnswerSearch(crew_quality=12), 10, 12).news == "contact-missed"


def test_u6_a_silent_hunter_must_show_a_ship_of_the_crew_that_answered():
    game = Game(SHADE, GHOST, tokens="silent-hunter")
    game.act(HUNTER, do.CloseSearch(searcher="Terrier", token=game.pack().tokens[0]))
    assert game.act(HIDER, do.AnswerSearch(crew_quality=12), 1, 8, 1, 1).ships == ("Ghost",)


def test_u7_u8_a_revealed_subship_is_localised_and_breaks_contact():
    game = Game()
    game.refuses(HUNTER, do.Localise(searcher="Terrier", subship="Shade"), 'unknown revealed subship "Shade"$')
    game.act(HIDER, do.Attack(subship="Shade", token=game.real))
    assert game.act(HUNTER, do.Localise(searcher="Terrier", subship="Shade"), 4, 4).news == "not-localised"
    assert game.act(HUNTER, do.Localise(searcher="Beagle", subship="Shade"), 5, 4).news == "localised"
    game.refuses(HIDER, do.Dive(subship="Shade"), "cannot break contact")
    game.act(HIDER, do.EndTurn())
    assert game.act(HIDER, do.Dive(subship="Shade", searcher="Beagle"), 6, 6).news == "held"
    game.act(HIDER, do.EndTurn())
    assert game.act(HIDER, do.Dive(subship="Shade", searcher="Beagle"), 7, 6).tokens == (game.real,)
    assert (game.tokens, game.pack().localised) == ((1, 2, 3), False)


def test_u7_firing_can_give_a_subship_away():
    game = Game(fire_localises=True)
    game.act(HIDER, do.Attack(subship="Shade", token=game.real))
    assert not game.pack().localised
    game.act(HUNTER, do.EndTurn())
    assert game.pack().localised


@pytest.mark.parametrize("face", [1, 2])
def test_u9_a_moved_dummy_is_shuffled_with_its_neighbour(face):
    game = Game()
    dummy, real = game.dummy, game.real
    game.refuses(HIDER, do.ShiftDummy(subship="Shade", dummy=dummy, beside=real), "must first pass")
    assert game.act(HIDER, do.Evade(subship="Shade"), 4).private
    game.refuses(HIDER, do.ShiftDummy(subship="Shade", dummy=real, beside=dummy), "only a dummy")
    game.act(HIDER, do.ShiftDummy(subship="Shade", dummy=dummy, beside=real), face)
    assert game.real == {1: real, 2: dummy}[face]
    assert [entry.news for entry in hunt_view(game.hunt, HUNTER).log] == ["dealt", "shifted"]


def test_u10_an_exposed_dummy_goes_back_once():
    game = Game()
    game.act(HUNTER, do.CloseSearch(searcher="Terrier", token=game.dummy), 8, 1)
    assert len(game.tokens) == 2
    game.act(HIDER, do.RestoreDummy(subship="Shade", beside=game.real))
    assert game.tokens == (1, 2, 3)
    game.refuses(HIDER, do.RestoreDummy(subship="Shade", beside=1), "no exposed dummy")


def test_u11_a_wolfpack_shares_the_tokens_of_its_worst_crew():
    game = Game(SHADE, GHOST, wolfpacks=(("Ghost", "Shade"),))
    assert game.tokens == (1, 2, 3)
    assert game.act(HUNTER, do.CaptorMine(token=game.real)).ships == ("Ghost", "Shade")
    with pytest.raises(InputError, match="from 1 to 4"):
        Game(wolfpacks=(("Shade",) * 5,))


def test_x17_a_dummy_passes_a_captor_mine_and_stays():
    game = Game()
    assert game.act(HUNTER, do.CaptorMine(token=game.dummy)).news == "mine-passed"
    assert game.tokens == (1, 2, 3)


def test_a_lost_subships_tokens_come_off_as_the_turn_ends():
    game = Game()
    game.act(HIDER, do.Muster(ship="Shade", present=False))
    game.act(HIDER, do.EndTurn())
    assert game.tokens == ()


def test_repeated_names_are_told_apart():
    assert told_apart(["Wolf", "Wolf 1", "Wolf", "Fox"]) == ["Wolf 2", "Wolf 1", "Wolf 3", "Fox"]


_TOKENS, _SUBSHIPS = st.integers(1, 8), st.sampled_from(["Shade", "Ghost"])
_SEARCHERS = st.sampled_from(["Terrier", "Beagle"])
_HUNTING = st.one_of(
    st.just(do.GlobalSearch()),
    st.builds(do.Reveal, token=_TOKENS),
    st.builds(do.CaptorMine, token=_TOKENS),
    st.builds(do.CloseSearch, searcher=_SEARCHERS, token=_TOKENS),
    st.builds(do.Localise, searcher=_SEARCHERS, subship=_SUBSHIPS),
)
_HIDING = st.one_of(
    st.just(do.EndTurn()),
    st.builds(do.AnswerSearch, crew_quality=st.sampled_from([8, 12])),
    st.builds(do.Attack, subship=_SUBSHIPS, token=_TOKENS),
    st.builds(do.Dive, subship=_SUBSHIPS),
    st.builds(do.Evade, subship=_SUBSHIPS),
    st.builds(do.ShiftDummy, subship=_SUBSHIPS, dummy=_TOKENS, beside=_TOKENS),
    st.builds(do.RestoreDummy, subship=_SUBSHIPS, beside=_TOKENS),
    st.builds(do.Muster, ship=_SUBSHIPS, present=st.booleans()),
)


@settings(max_examples=30)
@given(
    st.sampled_from(["everywhere", "silent-hunter"]),
    st.lists(st.tuples(st.just(HUNTER), _HUNTING) | st.tuples(st.just(HIDER), _HIDING), min_size=40, max_size=60),
)
def test_no_play_loses_a_token_or_gives_a_subship_two_places(mode, moves):
    game = Game(SHADE, GHOST, tokens=mode)
    for side, action in moves:
        try:
            game.act(side, action)
        except InputError:
            continue
        for pack in hunt_view(game.hunt, HIDER).secrets.packs:
            assert len(pack.tokens) + pack.spare_dummies + (not pack.hidden) == pack.crew_quality // 2 - 1
            assert (pack.real_token is not None) == (pack.hidden and mode == "everywhere")
            assert pack.tokens or not pack.hidden
