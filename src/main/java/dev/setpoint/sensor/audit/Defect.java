package dev.setpoint.sensor.audit;

/**
 * One thing that a skill's sensor found.
 *
 * @param rule a short, stable name for the kind of fault, such as {@code overflow}
 * @param lead where to start on the fix
 * @param doubtful whether it may be due only to a server that Setpoint didn't start, or didn't let the page reach
 */
public record Defect(String skill, String rule, String message, Place place, String lead, boolean doubtful) {
    public Defect(String skill, String rule, String message, Place place, String lead) {
        this(skill, rule, message, place, lead, false);
    }

    Defect doubted() {
        return new Defect(skill, rule, message, place, lead, true);
    }

    /**
     * A line of a file, or an element of a page. What is unknown is empty, or 0.
     *
     * @param page the path of the page, such as {@code /cart}
     * @param screenshot a PNG file that shows the element
     */
    public record Place(String file, int line, String page, String selector, String screenshot) {
        public static Place inFile(String file, int line) {
            return new Place(file, line, "", "", "");
        }

        public static Place onPage(String page, String selector, String screenshot) {
            return new Place("", 0, page, selector, screenshot);
        }

        public String name() {
            return file.isEmpty() ? selector + " on " + page : line > 0 ? file + ":" + line : file;
        }
    }
}
