"""The battle whose odds a faction asks for, made from what it knows."""
