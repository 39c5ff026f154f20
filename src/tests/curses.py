"""Draws screens with ncurses, for the terminal in $TERM, and says how many bytes each took.

Standard input is a JSON list of screens. Each has `cursor`, a row and a column or null, and `runs`, each of which is a
row, a column, some text, its styles (b, d and r) and a colour's number or null. Standard output must be a file. The
counts go to standard error, as a JSON list.
"""

import curses
import json
import locale
import os
import sys

DRAWING = dict(zip("─│┌┐└┘├┤┬┴┼▒·≤≥π≠°£", "qxlkmjtuwvna~yz{|f}"))

screens = json.loads(sys.stdin.buffer.read())
locale.setlocale(locale.LC_ALL, "")
has_unicode = locale.nl_langinfo(locale.CODESET) == "UTF-8"
window = curses.initscr()
# These let ncurses use every motion and scroll that the terminal has.
window.idlok(True)
curses.typeahead(-1)
try:
    curses.nonl()
except curses.error:
    pass
if curses.has_colors():
    curses.start_color()
    curses.use_default_colors()
    for colour in range(1, 5):
        curses.init_pair(colour, 12 if colour == 4 and curses.COLORS >= 16 else colour, -1)
styles = {
    "b": curses.A_BOLD if curses.tigetstr("bold") else curses.A_STANDOUT,
    "d": curses.A_DIM,
    "r": curses.A_REVERSE if curses.tigetstr("rev") else curses.A_STANDOUT,
}

counts = []
for screen in screens:
    before = os.lseek(1, 0, os.SEEK_CUR)
    window.erase()
    for row, start, text, letters, colour in screen["runs"]:
        style = sum(styles[letter] for letter in letters) | (curses.color_pair(colour) if colour else 0)
        for column, glyph in enumerate(text, start):
            if glyph in DRAWING and not has_unicode:
                window.addch(row, column, ord(DRAWING[glyph]), style | curses.A_ALTCHARSET)
            else:
                window.addstr(row, column, glyph, style)
    window.leaveok(screen["cursor"] is None)
    if screen["cursor"]:
        window.move(*screen["cursor"])
    window.refresh()
    counts.append(os.lseek(1, 0, os.SEEK_CUR) - before)
json.dump(counts, sys.stderr)
