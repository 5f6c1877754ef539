"""The JSON of the community's ship builder (ftLibShip), read as Fleet Book designs and written back."""
