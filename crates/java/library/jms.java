package javax.jms;

interface MessageListener { void onMessage(Message message); }
interface ExceptionListener { void onException(JMSException exception); }
interface DeliveryMode { int NON_PERSISTENT = 1, PERSISTENT = 2; }

@javax.jms.QueueRequestor @javax.jms.TopicRequestor
class QueueRequestor {
    Session session;
    MessageProducer producer;
    MessageConsumer consumer;

    QueueRequestor(Session session, Destination to) {
        this.session = session;
        producer = session.createProducer(to);
        consumer = session.createConsumer(to.isQueue() ? session.createTemporaryQueue() : session.createTemporaryTopic());
    }

    Message request(Message message) {
        message.setJMSReplyTo(consumer.destination);
        producer.send(message);
        return consumer.receive();
    }

    void close() { session.close(); }
}

package glassmq;

// The engine's calls, and what the machine calls when the engine has news.
class Jms {
    static native int connect(String url, boolean failsOver, boolean sortsByPriority, Connection owner);
    static native void setClientId(int connection, String id);
    static native void setRedelivery(int connection, int most, long first, long delay, boolean backsOff, double factor,
        long longest, boolean nonBlocking);
    static native void start(int connection);
    static native void stop(int connection);
    static native void closeConnection(int connection, boolean fromItsListener);
    static native int createSession(int connection, int mode, Session owner);
    static native void closeSession(int session);
    static native void commit(int session);
    static native void rollback(int session);
    static native void recover(int session);
    static native void unsubscribe(int session, String name);
    static native String createTemporary(int session, boolean isQueue);
    static native void deleteTemporary(String destination);
    static native String checkDestination(String destination);
    static native int createProducer(int session, String destination, MessageProducer owner);
    static native void closeProducer(int producer);
    static native void send(int producer, Object letter, String to, boolean persistent, int priority, long timeToLive);
    static native int createConsumer(int session, String destination, String selector, boolean noLocal, String durable,
        int prefetch, boolean exclusive, int priority, boolean retroactive, MessageConsumer owner);
    static native int createBrowser(int session, String queue, String selector, QueueBrowser owner);
    static native void closeConsumer(int consumer);
    // A negative timeout is receiveNoWait.
    static native Object receive(int consumer, long timeout);
    static native Object browse(int browser);
    static native int buffered(int consumer);
    static native void listen(int consumer, boolean listens);
    static native void finishListener(int session, boolean threw);
    static native void acknowledge(Object letter);
    static native void enableScheduler();

    static void deliver(MessageConsumer consumer, Object letter) {
        Session session = consumer.session;
        if (session.thread == null) session.thread = new Thread("ActiveMQ Session Task-" + ++session.connection.tasks);
        Vm.become(session.thread);
        boolean threw = false;
        try {
            consumer.latestListener.onMessage(Message.received(letter, session.connection));
        } catch (Throwable thrown) {
            threw = true;
            new Logger().error("Exception while processing message: " + Letter.text(letter, "JMSMessageID"), thrown);
        }
        finishListener(session.id, threw);
    }

    static void reportFailure(Connection connection, String name, String message) {
        Thread thread = new Thread("ActiveMQ Connection Executor");
        Vm.become(thread);
        try {
            if (connection.listener != null) connection.listener.onException((JMSException) Vm.exception(name, message));
        } catch (Throwable thrown) {
            thread.report(thrown);
        }
    }

    // The options after a question mark.
    static Map<String, String> options(String text) {
        Map<String, String> options = new LinkedHashMap<>();
        for (int at = text.indexOf('?'), end; at >= 0 && at < text.length() - 1; at = end) {
            end = (text + "&").indexOf('&', at + 1);
            String option = text.substring(at + 1, end) + "=";
            options.put(option.substring(0, option.indexOf('=')), option.substring(option.indexOf('=')).replace("=", ""));
        }
        return options;
    }
}

// The part of a message that the engine holds. Types are numbered as in `decode`, and -1 is any.
class Letter {
    static native Object blank();
    static native String property(Object letter, String name, int type);
    static native long number(Object letter, String header);
    static native void setProperty(Object letter, String name, String value, boolean isReadOnly);
    static native String[] propertyNames(Object letter);
    static native void clearProperties(Object letter);
    static native void setHeaders(Object letter, String correlationId, String type, String replyTo);
    // 0 is where it is, 1 where to reply, 2 where it was sent.
    static native String destination(Object letter, int which);
    // A value, or "-" for null text, or "=" for a map.
    static native String body(Object letter);
    static native void setBody(Object letter, String value);
    static native void clearEntries(Object letter);
    static native String entry(Object letter, String name, int type);
    static native void setEntry(Object letter, String name, String value);
    static native String[] entryNames(Object letter);

    static Object get(Object letter, String name, int type) { return decode(property(letter, name, type)); }
    static String text(Object letter, String name) { return (String) get(letter, name, 7); }
    static String latin1(byte[] bytes) { return String.fromUnits(bytes, 0, bytes.length, 255); }
    static byte[] bytes(String latin1) { return latin1.getBytes(Charset.ISO_8859_1); }

    static String encode(Object value) {
        if (value == null) return null;
        if (value instanceof byte[] bytes) return "8" + latin1(bytes);
        if (value instanceof Map || value instanceof List) Vm.unsupported("A Map or List as a message's property or entry");
        int type = value instanceof Boolean ? 0 : value instanceof Byte ? 1 : value instanceof Short ? 2
            : value instanceof Integer ? 3 : value instanceof Long ? 4 : value instanceof Float ? 5
            : value instanceof Double ? 6 : value instanceof String || value instanceof Character ? 7 : -1;
        if (type >= 0) return "" + type + value;
        throw new MessageFormatException("Only objectified primitive objects, String, Map and List types are allowed but was: "
            + value + " type: " + value.getClass());
    }

    static Object decode(String value) {
        if (value == null) return null;
        String text = value.substring(1);
        switch (value.charAt(0)) {
            case '0': return Boolean.valueOf(text);
            case '1': return Byte.valueOf(text);
            case '2': return Short.valueOf(text);
            case '3': return Integer.valueOf(text);
            case '4': return Long.valueOf(text);
            case '5': return Float.valueOf(text);
            case '6': return Double.valueOf(text);
            case '7': return text;
            default: return bytes(text);
        }
    }
}

package org.apache.activemq.command;

@javax.jms.Destination
abstract class ActiveMQDestination implements Serializable {
    public static final byte QUEUE_TYPE = 1, TOPIC_TYPE = 2;
    String name, query;

    private ActiveMQDestination(String text) {
        Vm.require(text != null, "Invalid destination name: a non-empty name is required");
        query = text.substring((text + "?").indexOf('?'));
        name = Jms.checkDestination("queue://" + text.substring(0, text.length() - query.length()));
    }

    static Destination createDestination(String name, byte type) {
        return name.contains("://") ? parse(name) : type == QUEUE_TYPE ? new ActiveMQQueue(name) : new ActiveMQTopic(name);
    }

    private static Destination parse(String text) {
        if (text == null) return null;
        String name = text.substring(text.indexOf("://") + 3);
        return text.startsWith("queue") ? new ActiveMQQueue(name) : text.startsWith("topic") ? new ActiveMQTopic(name)
            : text.startsWith("temp-queue") ? new ActiveMQTempQueue(name) : new ActiveMQTempTopic(name);
    }

    private static String address(Destination it) {
        return it == null ? null : (it.isTemporary() ? "temp-" : "") + (it.isQueue() ? "queue://" : "topic://") + it.name;
    }

    String getPhysicalName() { return name; }
    String getQualifiedName() { return isComposite() ? name : address(this); }
    boolean isQueue() { return this instanceof ActiveMQQueue; }
    boolean isTopic() { return !isQueue(); }
    boolean isTemporary() { return this instanceof TemporaryQueue || this instanceof TemporaryTopic; }
    boolean isComposite() { return name.contains(","); }
    String toString() { return getQualifiedName(); }
    boolean equals(Object other) { return other instanceof Destination that && address(this).equals(address(that)); }
    int hashCode() { return name.hashCode(); }
}

@javax.jms.Queue
class ActiveMQQueue extends ActiveMQDestination {
    ActiveMQQueue(String name) { super(name); }
    String getQueueName() { return name; }
}

@javax.jms.Topic
class ActiveMQTopic extends ActiveMQDestination {
    ActiveMQTopic(String name) { super(name); }
    String getTopicName() { return name; }
}

@javax.jms.TemporaryQueue
class ActiveMQTempQueue extends ActiveMQQueue {
    private ActiveMQTempQueue(String name) { super(name); }
    void delete() { Jms.deleteTemporary(address(this)); }
}

@javax.jms.TemporaryTopic
class ActiveMQTempTopic extends ActiveMQTopic {
    private ActiveMQTempTopic(String name) { super(name); }
    void delete() { Jms.deleteTemporary(address(this)); }
}
