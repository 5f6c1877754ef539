"""An umpire for subships at a real table: it holds the secret of the tokens and rolls every contest (U3 to U11).

It knows nothing of positions. The players measure ranges, and tell it what they try.

>>> from spacebattle.umpire import actions, hunt, rulings, sight
>>> wolves = hunt.Fleet(name="Wolves", hulls=(hunt.Hull(name="Shade", mass=32, subship=True),))
>>> convoy = hunt.Fleet(name="Convoy", hulls=(hunt.Hull(name="Terrier", mass=12),))
>>> game = hunt.begin(hunt.Roster(sides=(wolves, convoy)), seed="secret")
>>> game = rulings.act(game, 0, actions.Deal())
>>> sight.hunt_view(game, 1).sides[0].tokens
(1, 2, 3)
"""
