package java.io;

interface Serializable {}
interface Closeable extends AutoCloseable {}

@java.io.PrintStream @java.io.PrintWriter
class PrintStream implements Closeable {
    int stream;
    // Written to in place of the console.
    StringBuilder text;

    private PrintStream(int stream) { this.stream = stream; }
    PrintStream(PrintStream to) { stream = to.stream; text = to.text; }
    PrintStream(PrintStream to, boolean flushes) { this(to); }
    void print(Object value) { print("" + value); }
    void print(char[] value) { print(new String(value)); }
    void print(String value) { if (text == null) Vm.write(stream, "" + value); else text.append(value); }
    void write(String value) { print(value); }
    void println() { print("\n"); }
    void println(Object value) { print(value + "\n"); }
    void println(char[] value) { println(new String(value)); }
    void println(String value) { print(value + "\n"); }
    PrintStream printf(String pattern, Object... values) { return append(String.format(pattern, values)); }
    PrintStream format(String pattern, Object... values) { return printf(pattern, values); }
    PrintStream append(Object text) { print(text); return this; }
    void flush() {}
    void close() {}
}

class StringWriter extends PrintStream {
    StringWriter() { super(0); text = new StringBuilder(); }
    StringBuffer getBuffer() { return text; }
    String toString() { return text.toString(); }
}

abstract class InputStream implements Closeable {
    abstract int read();
    int available() { return 0; }
    void close() {}

    int read(byte[] bytes) {
        int count = 0;
        for (int next; count < bytes.length && (count == 0 || available() > 0) && (next = read()) >= 0; ) bytes[count++] = (byte) next;
        return count == 0 && bytes.length > 0 ? -1 : count;
    }
}

@java.io.BufferedReader @java.io.InputStreamReader @java.io.Reader
class BufferedReader implements Closeable {
    InputStream in;
    String line = "";
    int at;

    BufferedReader(InputStream in) { this.in = in; }
    BufferedReader(InputStream in, Object charset) { this(in); }
    BufferedReader(BufferedReader reader) { this(reader.in); }
    int read() { return fill() ? line.charAt(at++) : -1; }
    boolean ready() { return at < line.length() || in.available() > 0; }
    void close() {}

    String readLine() {
        if (!fill()) return null;
        String rest = line.substring(at);
        at = line.length();
        return rest.replace("\n", "").replace("\r", "");
    }

    // False at the end of the input.
    private boolean fill() {
        if (at < line.length()) return true;
        byte[] bytes = new byte[64];
        int count = 0;
        for (int next = 0; next != '\n' && (next = in.read()) >= 0; bytes[count++] = (byte) next) {
            if (count == bytes.length) bytes = Arrays.copyOf(bytes, count * 2);
        }
        line = new String(bytes, 0, count);
        at = 0;
        return count > 0;
    }
}

class ByteArrayInputStream extends InputStream {
    byte[] bytes;
    int at;
    ByteArrayInputStream(byte[] bytes) { this.bytes = bytes; }
    int read() { return at < bytes.length ? bytes[at++] & 255 : -1; }
    int available() { return bytes.length - at; }
}

package glassmq;

class StandardInput extends InputStream {
    int available() { return Vm.available(); }

    int read() {
        int next;
        do next = Vm.read(); while (next == -2);
        return next;
    }
}

package java.util;

class Scanner implements Closeable {
    BufferedReader reader;

    Scanner(InputStream in) { reader = new BufferedReader(in); }
    Scanner(InputStream in, String charset) { this(in); }
    Scanner(BufferedReader reader) { this.reader = reader; }
    Scanner(String text) { this(new ByteArrayInputStream(text.getBytes())); }
    boolean hasNextLine() { return reader.fill(); }
    boolean hasNext() { return peek() != null; }
    boolean hasNextInt() { return hasNext() && peek().matches("[-+]?\\d{1,9}"); }
    int nextInt() { return Integer.parseInt(next("[-+]?\\d+")); }
    long nextLong() { return Long.parseLong(next("[-+]?\\d+")); }
    double nextDouble() { return Double.parseDouble(next("[-+]?\\d*\\.?\\d+")); }
    boolean nextBoolean() { return Boolean.parseBoolean(next("true|false")); }
    void close() {}

    String nextLine() {
        if (!hasNextLine()) throw new NoSuchElementException("No line found");
        return reader.readLine();
    }

    String next() {
        String token = peek();
        if (token == null) throw new NoSuchElementException();
        reader.at = reader.line.indexOf(token, reader.at) + token.length();
        return token;
    }

    String next(String regex) {
        if (hasNext() && !peek().matches(regex)) throw new InputMismatchException();
        return next();
    }

    private String peek() {
        while (reader.fill() && reader.line.substring(reader.at).isBlank()) reader.readLine();
        if (!reader.fill()) return null;
        String rest = reader.line.substring(reader.at).strip();
        int end = 0;
        while (end < rest.length() && !Character.isWhitespace(rest.charAt(end))) end++;
        return rest.substring(0, end);
    }
}
