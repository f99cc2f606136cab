package dev.setpoint.sensor.syntax;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Two versions of a long test or table, cut down to their first line and the places where they differ. */
record Excerpt(String before, String after) {
    private static final int SHOWN_WHOLE = 20;
    private static final int CONTEXT = 2;
    private static final long MAX_CELLS = 4_000_000;

    static Excerpt of(String before, String after) {
        List<String> olds = before.lines().toList();
        List<String> news = after.lines().toList();
        if (Math.min(olds.size(), news.size()) <= SHOWN_WHOLE || olds.equals(news)) {
            return new Excerpt(before, after);
        }
        BitSet oldShown = new BitSet();
        BitSet newShown = new BitSet();
        for (int[] place : differences(olds, news)) {
            oldShown.set(Math.max(0, place[0] - CONTEXT), place[0] + CONTEXT + 1);
            newShown.set(Math.max(0, place[1] - CONTEXT), place[1] + CONTEXT + 1);
        }
        return new Excerpt(shown(olds, oldShown), shown(news, newShown));
    }

    /** The positions on both sides of each line outside a longest common subsequence. */
    private static List<int[]> differences(List<String> olds, List<String> news) {
        int head = 0;
        int oldEnd = olds.size();
        int newEnd = news.size();
        while (head < Math.min(oldEnd, newEnd) && olds.get(head).equals(news.get(head))) {
            head++;
        }
        while (head < Math.min(oldEnd, newEnd) && olds.get(oldEnd - 1).equals(news.get(newEnd - 1))) {
            oldEnd--;
            newEnd--;
        }
        int rows = oldEnd - head;
        int columns = newEnd - head;
        boolean affordable = (long) rows * columns <= MAX_CELLS;
        int[][] common = affordable ? new int[rows + 1][columns + 1] : new int[0][];
        for (int row = rows - 1; affordable && row >= 0; row--) {
            for (int column = columns - 1; column >= 0; column--) {
                common[row][column] = olds.get(head + row).equals(news.get(head + column))
                        ? common[row + 1][column + 1] + 1
                        : Math.max(common[row + 1][column], common[row][column + 1]);
            }
        }
        List<int[]> places = new ArrayList<>();
        int row = 0;
        int column = 0;
        while (row < rows || column < columns) {
            boolean both = row < rows && column < columns;
            if (both && olds.get(head + row).equals(news.get(head + column))) {
                row++;
                column++;
                continue;
            }
            places.add(new int[] {head + row, head + column});
            if (both ? !affordable || common[row + 1][column] >= common[row][column + 1] : row < rows) {
                row++;
            } else {
                column++;
            }
        }
        return places;
    }

    private static String shown(List<String> lines, BitSet shown) {
        shown.set(0);
        List<String> kept = new ArrayList<>();
        for (int at = 0; at < lines.size(); at++) {
            if (shown.get(at) || shown.get(at - 1)) {
                kept.add(shown.get(at) ? lines.get(at) : "...");
            }
        }
        return String.join("\n", kept);
    }
}
