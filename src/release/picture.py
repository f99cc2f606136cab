#!/usr/bin/env python3
"""Runs `setpoint demo` in tmux, and draws what the terminal then shows as docs/demo.svg."""

import html
import itertools
import os
import re
import shlex
import subprocess
import tempfile
import unicodedata
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
COLUMNS, CELL, LINE, MARGIN, BAR = 100, 8, 18, 20, 36
PAPER, INK = "#14171c", "#d5dae1"
COLOURS = {31: "#ff7b72", 32: "#56d364", 33: "#e3b341", 34: "#79c0ff", 35: "#d2a8ff", 36: "#56d4dd"}
# Fonts leave gaps between box characters, so each is drawn: from one side of its cell, through the centre, to another.
LEFT, RIGHT, UP, DOWN = (0, 0.5), (1, 0.5), (0.5, 0), (0.5, 1)
BOX = {"═": (LEFT, RIGHT), "║": (UP, DOWN), "╔": (DOWN, RIGHT), "╗": (DOWN, LEFT), "╚": (UP, RIGHT), "╝": (UP, LEFT)}


def screen():
    launcher = str(PROJECT / "setpoint")
    subprocess.run([launcher, "--version"], check=True)
    with tempfile.TemporaryDirectory() as home:
        kept = {name: os.environ[name] for name in ("PATH", "JAVA_HOME", "SETPOINT_JAVA_HOME") if name in os.environ}

        def tmux(*words):
            command = ["tmux", "-u", "-f", os.devnull, "-S", f"{home}/socket", *words]
            environment = {**kept, "HOME": home, "LANG": "C.UTF-8"}
            return subprocess.run(command, env=environment, cwd=home, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

        demo = f"{shlex.quote(launcher)} demo && touch converged; tmux wait-for -S ended; read -r _"
        tmux("new-session", "-d", "-x", str(COLUMNS), "-y", "150", "sh", "-c", demo)
        try:
            tmux("wait-for", "ended")
            shown = tmux("capture-pane", "-e", "-p", "-S", "-")
        finally:
            tmux("kill-server")
        if not Path(home, "converged").exists():
            raise SystemExit(shown)
        return "\x1b[32m$\x1b[0m setpoint demo\n" + shown.rstrip()


def cells(text):
    """Each character with its row, column and style."""
    row = column = 0
    colour, bold, dim = INK, False, False
    for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", text, re.S):
        if character == "\n":
            row, column = row + 1, 0
        elif character:
            yield row, column, character, (colour, bold, dim)
            column += 2 if unicodedata.east_asian_width(character) in "WF" else 1
        else:
            for code in (int(code or 0) for code in codes.split(";")):
                colour = INK if code in (0, 39) else COLOURS.get(code, colour)
                bold = code == 1 or (bold and code not in (0, 22))
                dim = code == 2 or (dim and code not in (0, 22))


def picture(text):
    words, boxes = [], {}
    for (row, boxed, (colour, bold, dim)), run in itertools.groupby(cells(text), lambda cell: (cell[0], cell[2] in BOX, cell[3])):
        run = list(run)
        if boxed:
            for _, column, character, _ in run:
                points = (BOX[character][0], (0.5, 0.5), BOX[character][1])
                line = "M" + " ".join(f"{(column + x) * CELL:g} {(row + y) * LINE:g}" for x, y in points)
                boxes[colour] = boxes.get(colour, "") + line
            continue
        for word in re.finditer(r"\S+( \S+)*", "".join(cell[2] for cell in run)):
            style = (' font-weight="bold"' if bold else "") + (' opacity=".65"' if dim else "")
            place = f'x="{run[word.start()][1] * CELL}" y="{row * LINE + 13}" textLength="{len(word[0]) * CELL}"'
            words.append(f'<text {place} fill="{colour}"{style}>{html.escape(word[0])}</text>')
    width, height = COLUMNS * CELL + 2 * MARGIN, (text.count("\n") + 1) * LINE + BAR + MARGIN
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">',
        "<title>setpoint demo: a skipped test gets a red signal, and the real fix a green one</title>",
        f'<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>',
        *(f'<circle cx="{MARGIN + 4 + 18 * i}" cy="18" r="5.5" fill="#3a414b"/>' for i in range(3)),
        f'<g transform="translate({MARGIN} {BAR})" font-size="13.3" font-family="ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace">',
        *(f'<path d="{lines}" fill="none" stroke="{paint}" stroke-width="{thickness}"/>'
          for colour, lines in boxes.items() for paint, thickness in ((colour, 4), (PAPER, 2))),
        *words,
        "</g>\n</svg>\n",
    ])


if __name__ == "__main__":
    (PROJECT / "docs/demo.svg").write_text(picture(screen()), encoding="utf-8")
