"""Full Thrust: designs, prices and battles. Plain Python, with no Django."""
