"""The bridge from a space battle to a Star Wars Miniatures Battles table. Plain Python, with no Django."""
