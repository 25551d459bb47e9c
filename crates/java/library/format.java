package glassmq;

// String.format
class Formatter {
    Object[] values;
    int next, width, precision, at;
    String pattern, flags;

    Formatter(Object[] values) { this.values = values == null ? new Object[1] : values; }

    String format(String pattern) {
        this.pattern = pattern;
        StringBuilder made = new StringBuilder();
        for (int start; (start = pattern.indexOf('%', at)) >= 0; ) {
            made.append(pattern.substring(at, start));
            at = start + 1;
            int index = number();
            if (!take("$")) { index = -1; at = start + 1; }
            for (flags = ""; take("-#+ 0,("); ) flags += pattern.charAt(at - 1);
            width = number();
            precision = take(".") ? number() : -1;
            if (at == pattern.length()) throw new UnknownFormatConversionException("Conversion = '%'");
            char kind = pattern.charAt(at++);
            String text = kind == 'n' ? "\n" : kind == '%' ? "%" : convert((char) (kind | 32), value(index, start));
            String padding = " ".repeat(Math.max(width - text.length(), 0));
            made.append(has("-") ? "" : padding).append(kind < 'a' ? text.upper() : text).append(has("-") ? padding : "");
        }
        return made + pattern.substring(at);
    }

    boolean has(String flag) { return flags.contains(flag); }
    boolean take(String any) { return at < pattern.length() && any.indexOf(pattern.charAt(at)) >= 0 && ++at > 0; }

    int number() {
        int start = at;
        while (take("0123456789")) {}
        return at == start ? -1 : Integer.parseInt(pattern.substring(start, at));
    }

    Object value(int index, int start) {
        int wanted = index > 0 ? index - 1 : next++;
        if (wanted < values.length) return values[wanted];
        throw new MissingFormatArgumentException("Format specifier '" + pattern.substring(start, at) + "'");
    }

    String convert(char kind, Object value) {
        if ("tagh".indexOf(kind) >= 0 || has("#")) Vm.unsupported("String.format(\"%" + flags + kind + "\")");
        if ("sbcdxofe".indexOf(kind) < 0) throw new UnknownFormatConversionException("Conversion = '" + kind + "'");
        if (kind == 'b') value = value != null && !Boolean.FALSE.equals(value);
        if (kind == 's' || kind == 'b' || value == null || kind == 'c' && value instanceof Character) {
            String text = "" + value;
            return precision >= 0 && precision < text.length() ? text.substring(0, precision) : text;
        }
        boolean isReal = value instanceof Double || value instanceof Float || value instanceof BigDecimal;
        if (!(value instanceof Number) || isReal != (kind == 'f' || kind == 'e')) {
            throw new IllegalFormatConversionException(kind + " != " + value.getClass().getName());
        }
        if (isReal) return real(kind, (Number) value);
        long number = ((Number) value).longValue();
        if (kind == 'c') return "" + (char) number;
        if (kind == 'd') return signed("" + value);
        number &= value instanceof Long ? -1 : value instanceof Integer ? 0xffffffffL : value instanceof Short ? 0xffff : 255;
        return signed(Long.unsigned(number, kind == 'x' ? 4 : 3));
    }

    String real(char kind, Number value) {
        if (!Double.isFinite(value.doubleValue())) return "" + value;
        BigDecimal size = (value instanceof BigDecimal exact ? exact : BigDecimal.valueOf(value.doubleValue())).abs();
        String sign = value.toString().startsWith("-") ? "-" : "";
        int places = precision < 0 ? 6 : precision, power = kind == 'f' || size.signum() == 0 ? 0 : size.precision() - size.scale() - 1;
        String text = size.movePointLeft(power).setScale(places, RoundingMode.HALF_UP).toPlainString();
        if (kind == 'f') return signed(sign + text);
        if (text.startsWith("10")) text = size.movePointLeft(++power).setScale(places, RoundingMode.HALF_UP).toPlainString();
        return signed(sign + text + (power < 0 ? "e-" : "e+") + padded(Math.abs(power), 2));
    }

    String signed(String text) {
        boolean negative = text.startsWith("-"), brackets = negative && has("(");
        String sign = brackets ? "(" : negative ? "-" : has("+") ? "+" : has(" ") ? " " : "";
        String digits = text.substring(negative ? 1 : 0);
        digits = (has(",") ? grouped(digits) : digits) + (brackets ? ")" : "");
        return sign + (has("0") ? padded(digits, width - sign.length()) : digits);
    }

    static String padded(Object digits, int width) { return "0".repeat(Math.max(width - ("" + digits).length(), 0)) + digits; }

    static String grouped(String digits) {
        for (int at = (digits + ".").indexOf('.') - 3; at > 0; at -= 3) digits = digits.slice(0, at) + "," + digits.substring(at);
        return digits;
    }
}

package java.text;

class DecimalFormat {
    String pattern;
    DecimalFormat(String pattern) { this.pattern = pattern; }

    String format(Object number) {
        Matcher parts = Pattern.compile("([^#0,.]*)([#,]*)(0*)\\.?(0*)(#*)([^#0,.;E]*)").matcher(pattern);
        if (!parts.matches()) Vm.unsupported("DecimalFormat(\"" + pattern + "\")");
        BigDecimal value = number instanceof Double real ? new BigDecimal(real) : new BigDecimal("" + number);
        int least = parts.group(4).length();
        BigDecimal size = value.abs().movePointRight(pattern.contains("%") ? 2 : 0);
        size = size.setScale(least + parts.group(5).length(), RoundingMode.HALF_EVEN).stripTrailingZeros();
        String text = size.setScale(Math.max(least, size.scale())).toPlainString();
        if (text.startsWith("0.") && least > 0) text = text.substring(1);
        text = Formatter.padded(text, parts.group(3).length() + text.length() - (text + ".").indexOf('.'));
        text = pattern.contains(",") ? Formatter.grouped(text) : text;
        return (value.signum() < 0 ? "-" : "") + parts.group(1) + text + parts.group(6);
    }
}

class MessageFormat {
    static String format(String pattern, Object... values) {
        for (int i = 0; i < values.length; i++) {
            Object shown = values[i] instanceof Number ? new DecimalFormat("#,##0.###").format(values[i]) : values[i];
            pattern = pattern.replace("{" + i + "}", "" + shown);
        }
        return pattern;
    }
}
