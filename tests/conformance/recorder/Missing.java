/** A line names an object or a message that is not there, and so has done nothing. */
final class Missing extends CaseError {
    Missing(String message) {
        super(message);
    }
}
