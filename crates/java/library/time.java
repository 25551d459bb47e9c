package glassmq;

// The time zone is UTC.
class Clock {
    static final String[] MONTHS = {"January", "February", "March", "April", "May", "June", "July", "August",
        "September", "October", "November", "December"};
    static final String[] DAYS = {"Thursday", "Friday", "Saturday", "Sunday", "Monday", "Tuesday", "Wednesday"};

    static String format(String pattern, long time) {
        String text = "";
        for (int at = 0, end; at < pattern.length(); at = end) {
            char letter = pattern.charAt(at);
            for (end = at + 1; end < pattern.length() && pattern.charAt(end) == letter; ) end++;
            if (letter == '\'') end = (pattern + "'").indexOf('\'', at + 1) + 1;
            text += letter == '\'' ? pattern.substring(at + 1, end - 1)
                : letter < 128 && Character.isLetter(letter) ? field(letter, end - at, time) : pattern.substring(at, end);
        }
        return text;
    }

    static String field(char letter, int width, long time) {
        long days = Math.floorDiv(time, 86400000), millis = Math.floorMod(time, 86400000), hour = millis / 3600000;
        // Years are counted from March, in eras of 400.
        long dayOfEra = Math.floorMod(days + 719468, 146097);
        long yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36524 - dayOfEra / 146096) / 365;
        long dayOfYear = dayOfEra - 365 * yearOfEra - yearOfEra / 4 + yearOfEra / 100, shifted = (5 * dayOfYear + 2) / 153;
        long month = (shifted + 2) % 12, year = yearOfEra + Math.floorDiv(days + 719468, 146097) * 400 + (month < 2 ? 1 : 0);
        String name = letter == 'E' ? DAYS[(int) Math.floorMod(days, 7)] : letter == 'M' && width > 2 ? MONTHS[(int) month] : null;
        if (name != null) return width > 3 ? name : name.substring(0, 3);
        return Formatter.padded(switch (letter) {
            case 'y', 'Y', 'u' -> width == 2 ? year % 100 : year;
            case 'M' -> month + 1;
            case 'd' -> dayOfYear - (153 * shifted + 2) / 5 + 1;
            case 'H' -> hour;
            case 'h' -> (hour + 11) % 12 + 1;
            case 'm' -> millis / 60000 % 60;
            case 's' -> millis / 1000 % 60;
            case 'S' -> millis % 1000;
            case 'a' -> hour < 12 ? "AM" : "PM";
            case 'z' -> "UTC";
            case 'Z' -> "+0000";
            default -> Vm.unsupported("The date pattern " + letter);
        }, width);
    }

    static String iso(String pattern, long time, boolean alwaysSeconds) {
        return format(pattern + (time % 1000 != 0 ? ":ss.SSS" : alwaysSeconds || time % 60000 != 0 ? ":ss" : ""), time);
    }
}

package java.util;

class Date implements Comparable<Date>, Serializable {
    long time = Vm.now();

    Date() {}
    Date(long time) { this.time = time; }
    long getTime() { return time; }
    void setTime(long time) { this.time = time; }
    boolean before(Date other) { return time < other.time; }
    boolean after(Date other) { return time > other.time; }
    int compareTo(Date other) { return Long.compare(time, other.time); }
    boolean equals(Object other) { return other instanceof Date that && time == that.time; }
    int hashCode() { return Long.hashCode(time); }
    String toString() { return Clock.format("EEE MMM dd HH:mm:ss z yyyy", time); }
    String toLocaleString() { return Clock.format("MMM d, yyyy, h:mm:ss a", time); }
}

class Calendar {
    public static final int YEAR = 1, MONTH = 2, DATE = 5, DAY_OF_MONTH = 5, HOUR_OF_DAY = 11, MINUTE = 12, SECOND = 13, MILLISECOND = 14;
    long time = Vm.now();

    static Calendar getInstance() { return new Calendar(); }
    Date getTime() { return new Date(time); }
    void setTime(Date date) { time = date.time; }
    long getTimeInMillis() { return time; }
    void setTimeInMillis(long millis) { time = millis; }
    int get(int field) { return Integer.parseInt(Clock.field("?yM??d?????HmsS".charAt(field), 1, time)) - (field == MONTH ? 1 : 0); }

    void add(int field, int amount) {
        if (field < DATE) Vm.unsupported("Calendar.add for years and months");
        time += amount * (field == DATE ? 86400000L : field == HOUR_OF_DAY ? 3600000 : field == MINUTE ? 60000 : field == SECOND ? 1000 : 1);
    }
}

package java.text;

@java.text.SimpleDateFormat @java.text.DateFormat
class SimpleDateFormat {
    String pattern;
    SimpleDateFormat(String pattern) { this.pattern = pattern; }
    SimpleDateFormat(String pattern, Locale locale) { this(pattern); }
    String format(Object time) { return Clock.format(pattern, time instanceof Date date ? date.time : ((Number) time).longValue()); }

    // Only numeric fields.
    Date parse(String text) {
        long[] fields = {1970, 1, 1, 0, 0, 0, 0};
        for (int i = 0, at = 0; i < pattern.length(); ) {
            char letter = pattern.charAt(i);
            int field = "yMdHmsS".indexOf(letter), first = i, start = at;
            if (field < 0 && letter < 128 && Character.isLetter(letter)) Vm.unsupported("Parsing the date pattern " + pattern);
            do i++; while (field >= 0 && pattern.startsWith("" + letter, i));
            int end = i < pattern.length() && "yMdHmsS".indexOf(pattern.charAt(i)) >= 0 ? start + i - first : text.length();
            while (field >= 0 && at < Math.min(end, text.length()) && Character.isDigit(text.charAt(at))) at++;
            if (field < 0 ? !text.startsWith("" + letter, at++) : at == start) throw new ParseException("Unparseable date: \"" + text + "\"");
            if (field >= 0) fields[field] = Long.parseLong(text.substring(start, at)) + (field == 0 && i - first < 3 && at - start == 2 ? 2000 : 0);
        }
        long months = fields[0] * 12 + fields[1] - 3, year = months / 12;
        long days = year * 365 + year / 4 - year / 100 + year / 400 + (153 * (months % 12) + 2) / 5 + fields[2] - 719469;
        return new Date((((days * 24 + fields[3]) * 60 + fields[4]) * 60 + fields[5]) * 1000 + fields[6]);
    }
}

package java.time;

private class Moment implements Serializable {
    long time = Vm.now();
    String format(DateTimeFormatter formatter) { return formatter.format(this); }
}

class Instant extends Moment {
    static Instant now() { return new Instant(); }
    static Instant ofEpochMilli(long time) { Instant made = now(); made.time = time; return made; }
    long toEpochMilli() { return time; }
    long getEpochSecond() { return time / 1000; }
    String toString() { return Clock.iso("yyyy-MM-dd'T'HH:mm", time, true) + "Z"; }
}

class LocalDateTime extends Moment {
    static LocalDateTime now() { return new LocalDateTime(); }
    String toString() { return Clock.iso("yyyy-MM-dd'T'HH:mm", time, false); }
}

class LocalDate extends Moment {
    static LocalDate now() { return new LocalDate(); }
    String toString() { return Clock.format("yyyy-MM-dd", time); }
}

class LocalTime extends Moment {
    static LocalTime now() { return new LocalTime(); }
    String toString() { return Clock.iso("HH:mm", time, false); }
}

class Duration {
    long millis;
    private Duration(long millis) { this.millis = millis; }
    static Duration ofMillis(long millis) { return new Duration(millis); }
    static Duration ofSeconds(long seconds) { return ofMillis(seconds * 1000); }
    static Duration ofMinutes(long minutes) { return ofSeconds(minutes * 60); }
    static Duration between(Moment start, Moment end) { return ofMillis(end.time - start.time); }
    long toMillis() { return millis; }
    long getSeconds() { return millis / 1000; }
    long toSeconds() { return getSeconds(); }
}

package java.time.format;

class DateTimeFormatter {
    String pattern;
    private DateTimeFormatter(String pattern) { this.pattern = pattern; }
    static DateTimeFormatter ofPattern(String pattern) { return new DateTimeFormatter(pattern); }
    String format(Moment moment) { return Clock.format(pattern, moment.time); }
}
