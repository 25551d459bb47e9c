package org.slf4j;

// Every logging library at once, at level INFO and in the layout of ActiveMQ's own console.
@org.slf4j.Logger @org.slf4j.LoggerFactory @java.util.logging.Logger @org.apache.log4j.LogManager
@org.apache.commons.logging.Log @org.apache.commons.logging.LogFactory @org.apache.log4j.BasicConfigurator
class Logger {
    static Logger getLogger() { return new Logger(); }
    static Logger getLogger(Object name) { return new Logger(); }
    static Logger getLog(Object name) { return new Logger(); }
    static Logger getRootLogger() { return new Logger(); }
    static Logger getGlobal() { return new Logger(); }
    static void configure() {}
    boolean isTraceEnabled() { return false; }
    boolean isDebugEnabled() { return false; }
    boolean isInfoEnabled() { return true; }
    void trace(Object message, Object... values) {}
    void debug(Object message, Object... values) {}
    void fine(Object message) {}
    void info(Object message, Object... values) { write("INFO", message, values); }
    void warn(Object message, Object... values) { write("WARN", message, values); }
    void warning(Object message) { warn(message); }
    void error(Object message, Object... values) { write("ERROR", message, values); }
    void severe(Object message) { error(message); }
    void fatal(Object message, Object... values) { write("FATAL", message, values); }

    void log(Level level, Object message, Object... values) {
        Object[] last = values.length > 0 && values[0] instanceof Throwable ? values : new Object[0];
        if (level.compareTo(Level.INFO) >= 0) write(level.name, MessageFormat.format("" + message, values), last);
    }

    private void write(String level, Object message, Object[] values) {
        String text = "" + message, trace = "";
        int count = values == null ? 0 : values.length;
        if (count > 0 && values[count - 1] instanceof Throwable thrown && --count >= 0) trace = thrown.describe("", "", new String[0]);
        for (int i = 0, at = 0; i < count && (at = text.indexOf("{}", at)) >= 0; i++) {
            String value = "" + values[i];
            text = text.substring(0, at) + value + text.substring(at + 2);
            at += value.length();
        }
        Vm.write(2, level + " | " + text + "\n" + trace);
    }
}

package org.slf4j.bridge;

// There is only one logger, so there is nothing to bridge.
class SLF4JBridgeHandler {
    static void install() {}
    static void removeHandlersForRootLogger() {}
}

package java.util.logging;

enum Level { FINEST, FINER, FINE, CONFIG, INFO, WARNING, SEVERE }

package org.junit;

@org.junit.Assert @org.junit.jupiter.api.Assertions
class Assert {
    static void fail(String message) { throw new AssertionError(message); }
    static void assertTrue(boolean holds) { if (!holds) throw new AssertionError(); }
    static void assertTrue(String message, boolean holds) { if (!holds) fail(message); }
    static void assertFalse(boolean holds) { assertTrue(!holds); }
    static void assertNull(Object value) { assertTrue(value == null); }
    static void assertNotNull(Object value) { assertTrue(value != null); }
    static void assertNotNull(String message, Object value) { assertTrue(message, value != null); }
    static void assertEquals(long expected, long actual) { assertEquals((Object) expected, (Object) actual); }

    static void assertEquals(Object expected, Object actual) {
        assertTrue("expected:<" + expected + "> but was:<" + actual + ">", Objects.equals(expected, actual));
    }
}
