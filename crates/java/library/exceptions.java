package java.lang;

class Throwable implements Serializable {
    String message;
    Throwable cause;
    Throwable[] suppressed = {};
    String[] trace = Vm.trace(this);

    Throwable() {}
    Throwable(String message) { this.message = message; }
    Throwable(Throwable cause) { this(cause == null ? null : cause.toString(), cause); }
    Throwable(String message, Throwable cause) { this.message = message; this.cause = cause; }

    String getMessage() { return message; }
    String getLocalizedMessage() { return getMessage(); }
    Throwable getCause() { return cause; }
    Throwable initCause(Throwable cause) { this.cause = cause; return this; }
    Throwable[] getSuppressed() { return suppressed.clone(); }
    Throwable fillInStackTrace() { trace = Vm.trace(this); return this; }
    void printStackTrace() { printStackTrace(System.err); }
    void printStackTrace(PrintStream out) { out.print(describe("", "", new String[0])); }

    StackTraceElement[] getStackTrace() {
        StackTraceElement[] elements = new StackTraceElement[trace.length];
        for (int i = 0; i < trace.length; i++) elements[i] = new StackTraceElement(trace[i]);
        return elements;
    }

    void addSuppressed(Throwable other) {
        suppressed = Arrays.copyOf(suppressed, suppressed.length + 1);
        suppressed[suppressed.length - 1] = other;
    }

    String toString() {
        String text = getLocalizedMessage();
        return getClass().getName() + (text == null ? "" : ": " + text);
    }

    private String describe(String indent, String caption, String[] outer) {
        int own = trace.length;
        for (int i = outer.length; own > 0 && i > 0 && trace[own - 1].equals(outer[--i]); ) own--;
        String text = indent + caption + this + "\n";
        for (int i = 0; i < own; i++) text += indent + "\tat " + trace[i] + "\n";
        if (own < trace.length) text += indent + "\t... " + (trace.length - own) + " more\n";
        for (Throwable each : suppressed) text += each.describe(indent + "\t", "Suppressed: ", trace);
        return getCause() == null ? text : text + getCause().describe(indent, "Caused by: ", trace);
    }
}

final class StackTraceElement {
    String text;
    private StackTraceElement(String text) { this.text = text; }
    String toString() { return text; }
    String getClassName() { return text.substring(0, text.lastIndexOf('.', text.indexOf('('))); }
    String getMethodName() { return text.substring(getClassName().length() + 1, text.indexOf('(')); }
    int getLineNumber() { return Integer.parseInt(text.substring(text.lastIndexOf(':') + 1, text.length() - 1)); }
}

class ExceptionInInitializerError extends Error {
    ExceptionInInitializerError(String message) { super(message); }
    ExceptionInInitializerError(Throwable cause) { super(null, cause); }
}
class AssertionError extends Error {
    AssertionError() {}
    AssertionError(Object message) { super("" + message); }
}
class Exception extends Throwable {
    Exception() {}
    Exception(String message) { super(message); }
    Exception(String message, Throwable cause) { super(message, cause); }
    Exception(Throwable cause) { super(cause); }
}
class Error extends Throwable {
    Error() {}
    Error(String message) { super(message); }
    Error(String message, Throwable cause) { super(message, cause); }
    Error(Throwable cause) { super(cause); }
}
class RuntimeException extends Exception {
    RuntimeException() {}
    RuntimeException(String message) { super(message); }
    RuntimeException(String message, Throwable cause) { super(message, cause); }
    RuntimeException(Throwable cause) { super(cause); }
}
class IllegalArgumentException extends RuntimeException {
    IllegalArgumentException() {}
    IllegalArgumentException(String message) { super(message); }
    IllegalArgumentException(String message, Throwable cause) { super(message, cause); }
    IllegalArgumentException(Throwable cause) { super(cause); }
}
class IllegalStateException extends RuntimeException {
    IllegalStateException() {}
    IllegalStateException(String message) { super(message); }
    IllegalStateException(String message, Throwable cause) { super(message, cause); }
    IllegalStateException(Throwable cause) { super(cause); }
}
class UnsupportedOperationException extends RuntimeException {
    UnsupportedOperationException() {}
    UnsupportedOperationException(String message) { super(message); }
    UnsupportedOperationException(String message, Throwable cause) { super(message, cause); }
    UnsupportedOperationException(Throwable cause) { super(cause); }
}
class NullPointerException extends RuntimeException {
    NullPointerException() {}
    NullPointerException(String message) { super(message); }
}
class ArithmeticException extends RuntimeException {
    ArithmeticException() {}
    ArithmeticException(String message) { super(message); }
}
class ClassCastException extends RuntimeException {
    ClassCastException() {}
    ClassCastException(String message) { super(message); }
}
class IndexOutOfBoundsException extends RuntimeException {
    IndexOutOfBoundsException() {}
    IndexOutOfBoundsException(String message) { super(message); }
}
class ArrayIndexOutOfBoundsException extends IndexOutOfBoundsException {
    ArrayIndexOutOfBoundsException() {}
    ArrayIndexOutOfBoundsException(String message) { super(message); }
}
class StringIndexOutOfBoundsException extends IndexOutOfBoundsException {
    StringIndexOutOfBoundsException() {}
    StringIndexOutOfBoundsException(String message) { super(message); }
}
class NegativeArraySizeException extends RuntimeException {
    NegativeArraySizeException() {}
    NegativeArraySizeException(String message) { super(message); }
}
class NumberFormatException extends IllegalArgumentException {
    NumberFormatException() {}
    NumberFormatException(String message) { super(message); }
}
class IllegalMonitorStateException extends RuntimeException {
    IllegalMonitorStateException() {}
    IllegalMonitorStateException(String message) { super(message); }
}
class IllegalThreadStateException extends IllegalArgumentException {
    IllegalThreadStateException() {}
    IllegalThreadStateException(String message) { super(message); }
}
class SecurityException extends RuntimeException {
    SecurityException() {}
    SecurityException(String message) { super(message); }
}
class InterruptedException extends Exception {
    InterruptedException() {}
    InterruptedException(String message) { super(message); }
}
class CloneNotSupportedException extends Exception {
    CloneNotSupportedException() {}
    CloneNotSupportedException(String message) { super(message); }
}
class ClassNotFoundException extends Exception {
    ClassNotFoundException() {}
    ClassNotFoundException(String message) { super(message); }
}
class IllegalAccessException extends Exception {
    IllegalAccessException() {}
    IllegalAccessException(String message) { super(message); }
}
class InstantiationException extends Exception {
    InstantiationException() {}
    InstantiationException(String message) { super(message); }
}
class ArrayStoreException extends RuntimeException {
    ArrayStoreException(String message) { super(message); }
}
class StackOverflowError extends Error {
    StackOverflowError() {}
    StackOverflowError(String message) { super(message); }
}
class OutOfMemoryError extends Error {
    OutOfMemoryError() {}
    OutOfMemoryError(String message) { super(message); }
}

package java.io;

class IOException extends Exception {
    IOException() {}
    IOException(String message) { super(message); }
    IOException(String message, Throwable cause) { super(message, cause); }
    IOException(Throwable cause) { super(cause); }
}
class UncheckedIOException extends RuntimeException {
    UncheckedIOException() {}
    UncheckedIOException(String message) { super(message); }
    UncheckedIOException(String message, Throwable cause) { super(message, cause); }
    UncheckedIOException(Throwable cause) { super(cause); }
}
class FileNotFoundException extends IOException {
    FileNotFoundException() {}
    FileNotFoundException(String message) { super(message); }
}
class UnsupportedEncodingException extends IOException {
    UnsupportedEncodingException() {}
    UnsupportedEncodingException(String message) { super(message); }
}
class NotSerializableException extends IOException {
    NotSerializableException() {}
    NotSerializableException(String message) { super(message); }
}

package java.net;

class URISyntaxException extends Exception {
    URISyntaxException() {}
    URISyntaxException(String message) { super(message); }
}
class UnknownHostException extends IOException {
    UnknownHostException() {}
    UnknownHostException(String message) { super(message); }
}

package java.text;

class ParseException extends Exception {
    ParseException() {}
    ParseException(String message) { super(message); }
}

package java.util;

class NoSuchElementException extends RuntimeException {
    NoSuchElementException() {}
    NoSuchElementException(String message) { super(message); }
}
class InputMismatchException extends NoSuchElementException {
    InputMismatchException() {}
    InputMismatchException(String message) { super(message); }
}
class ConcurrentModificationException extends RuntimeException {
    ConcurrentModificationException() {}
    ConcurrentModificationException(String message) { super(message); }
}
class EmptyStackException extends RuntimeException {
    EmptyStackException() {}
    EmptyStackException(String message) { super(message); }
}
class IllegalFormatException extends IllegalArgumentException {
    IllegalFormatException() {}
    IllegalFormatException(String message) { super(message); }
}
class IllegalFormatConversionException extends IllegalFormatException {
    IllegalFormatConversionException() {}
    IllegalFormatConversionException(String message) { super(message); }
}
class MissingFormatArgumentException extends IllegalFormatException {
    MissingFormatArgumentException() {}
    MissingFormatArgumentException(String message) { super(message); }
}
class UnknownFormatConversionException extends IllegalFormatException {
    UnknownFormatConversionException() {}
    UnknownFormatConversionException(String message) { super(message); }
}

package java.util.concurrent;

class ExecutionException extends Exception {
    ExecutionException() {}
    ExecutionException(String message) { super(message); }
    ExecutionException(String message, Throwable cause) { super(message, cause); }
    ExecutionException(Throwable cause) { super(cause); }
}
class CompletionException extends RuntimeException {
    CompletionException() {}
    CompletionException(String message) { super(message); }
    CompletionException(String message, Throwable cause) { super(message, cause); }
    CompletionException(Throwable cause) { super(cause); }
}
class TimeoutException extends Exception {
    TimeoutException() {}
    TimeoutException(String message) { super(message); }
}
class BrokenBarrierException extends Exception {
    BrokenBarrierException() {}
    BrokenBarrierException(String message) { super(message); }
}
class CancellationException extends IllegalStateException {
    CancellationException() {}
    CancellationException(String message) { super(message); }
}
class RejectedExecutionException extends RuntimeException {
    RejectedExecutionException() {}
    RejectedExecutionException(String message) { super(message); }
}

package javax.naming;

class NamingException extends Exception {
    NamingException() {}
    NamingException(String message) { super(message); }
}
class NameNotFoundException extends NamingException {
    NameNotFoundException() {}
    NameNotFoundException(String message) { super(message); }
}

package javax.jms;

class JMSException extends Exception {
    String code;
    Exception linked;
    JMSException(String message) { super(message); }
    JMSException(String message, String code) { super(message); this.code = code; }
    String getErrorCode() { return code; }
    Exception getLinkedException() { return linked; }
    void setLinkedException(Exception linked) { this.linked = linked; }
    private JMSException because(Exception cause) { initCause(linked = cause); return this; }
}
class JMSRuntimeException extends RuntimeException {
    JMSRuntimeException(String message) { super(message); }
    JMSRuntimeException(String message, String code, Throwable cause) { super(message, cause); }
}
class IllegalStateException extends JMSException {
    IllegalStateException(String message) { super(message); }
}
class InvalidClientIDException extends JMSException {
    InvalidClientIDException(String message) { super(message); }
}
class InvalidDestinationException extends JMSException {
    InvalidDestinationException(String message) { super(message); }
}
class InvalidSelectorException extends JMSException {
    InvalidSelectorException(String message) { super(message); }
}
class JMSSecurityException extends JMSException {
    JMSSecurityException(String message) { super(message); }
}
class MessageEOFException extends JMSException {
    MessageEOFException(String message) { super(message); }
}
class MessageFormatException extends JMSException {
    MessageFormatException(String message) { super(message); }
}
class MessageNotReadableException extends JMSException {
    MessageNotReadableException(String message) { super(message); }
}
class MessageNotWriteableException extends JMSException {
    MessageNotWriteableException(String message) { super(message); }
}
class ResourceAllocationException extends JMSException {
    ResourceAllocationException(String message) { super(message); }
}
class TransactionRolledBackException extends JMSException {
    TransactionRolledBackException(String message) { super(message); }
}
