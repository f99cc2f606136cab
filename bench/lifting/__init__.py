"""The task sets and the arms of bench/lift."""
