package dev.setpoint.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Whether two {@link Glob} patterns may match the same file. It errs toward yes, with one assumption: a name with an
 * extension is a file, unless the other pattern goes on below it.
 */
final class Overlap {
    private static final String ANY_DEPTH = "**";
    private static final Pattern FILE_NAME = Pattern.compile(".+\\.[A-Za-z][A-Za-z0-9]*");

    private Overlap() {}

    record Pair(String mine, String theirs) {}

    static Optional<Pair> first(List<String> mine, List<String> theirs) {
        List<List<String>> others = theirs.stream().map(Overlap::segments).toList();
        for (String glob : mine) {
            List<String> segments = segments(glob);
            for (int i = 0; i < others.size(); i++) {
                if (meet(segments, others.get(i))) {
                    return Optional.of(new Pair(glob, theirs.get(i)));
                }
            }
        }
        return Optional.empty();
    }

    private static List<String> segments(String glob) {
        List<String> segments = new ArrayList<>();
        if (glob.lastIndexOf('/', glob.length() - 2) < 0) {
            segments.add(ANY_DEPTH);
        }
        boolean file = false;
        for (String name : glob.split("/", -1)) {
            if (!name.equals(ANY_DEPTH)
                    && (name.contains(ANY_DEPTH) || name.lastIndexOf('{') > name.lastIndexOf('}'))) {
                // It can span folders, so from here on it may be anything.
                file = false;
                break;
            }
            file = FILE_NAME.matcher(name).matches();
            if (!name.isEmpty() && !name.equals(".")) {
                segments.add(name);
            }
        }
        if (!file) {
            segments.add(ANY_DEPTH);
        }
        return segments;
    }

    private static boolean meet(List<String> a, List<String> b) {
        // rest[i][j]: whether a from i and b from j can match the same path.
        boolean[][] rest = new boolean[a.size() + 2][b.size() + 2];
        for (int i = a.size(); i >= 0; i--) {
            for (int j = b.size(); j >= 0; j--) {
                if ((i < a.size() && a.get(i).equals(ANY_DEPTH))
                        || (j < b.size() && b.get(j).equals(ANY_DEPTH))) {
                    rest[i][j] = rest[i + 1][j] || rest[i][j + 1];
                } else if (i < a.size() && j < b.size()) {
                    rest[i][j] = (i == a.size() - 1 || j == b.size() - 1 || rest[i + 1][j + 1])
                            && mayEqual(a.get(i), b.get(j));
                } else {
                    rest[i][j] = i == a.size() && j == b.size();
                }
            }
        }
        return rest[0][0];
    }

    /** Compares two names from each end, as far as the first wildcard. */
    private static boolean mayEqual(String a, String b) {
        for (int i = 0; i < a.length() && i < b.length() && !wild(a.charAt(i)) && !wild(b.charAt(i)); i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return false;
            }
        }
        for (int i = a.length() - 1, j = b.length() - 1; i >= 0 && j >= 0; i--, j--) {
            if (wild(a.charAt(i)) || wild(b.charAt(j))) {
                return true;
            }
            if (a.charAt(i) != b.charAt(j)) {
                return false;
            }
        }
        return a.length() == b.length() || (a + b).chars().anyMatch(Overlap::wild);
    }

    private static boolean wild(int character) {
        return "*?{}".indexOf(character) >= 0;
    }
}
