"""The cases of bench/gauntlet.py, a module for each language, and the machine that plays them."""
