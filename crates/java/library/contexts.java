package javax.jms;

// The simplified API of JMS 2, over the classic one.
class JMSContext extends Maker implements AutoCloseable {
    public static final int SESSION_TRANSACTED = 0, AUTO_ACKNOWLEDGE = 1, CLIENT_ACKNOWLEDGE = 2, DUPS_OK_ACKNOWLEDGE = 3;
    Connection connection;
    // Made when first needed, so that the client id can still be set.
    Session session;
    MessageProducer producer;
    Message latest;
    int mode;
    boolean startsItself = true;

    private JMSContext(Connection connection, int mode) { this.connection = connection; this.mode = mode; }
    private Session session() { return session == null ? session = connection.createSession(mode) : session; }
    private static void run(Runnable call) { get(() -> { call.run(); return null; }); }

    private static <T> T get(Supplier<T> call) {
        try {
            return call.get();
        } catch (JMSException failure) {
            throw new JMSRuntimeException(failure.getMessage(), failure.code, failure);
        }
    }

    private JMSConsumer consume(Supplier<MessageConsumer> create) {
        JMSConsumer made = new JMSConsumer(this, get(create));
        if (startsItself) start();
        return made;
    }

    JMSContext createContext(int mode) { return new JMSContext(connection, mode); }
    JMSProducer createProducer() { return new JMSProducer(this); }
    JMSConsumer createConsumer(Destination from) { return createConsumer(from, null); }
    JMSConsumer createConsumer(Destination from, String selector) { return createConsumer(from, selector, false); }
    JMSConsumer createConsumer(Destination from, String selector, boolean noLocal) { return consume(() -> session().consume(from, null, selector, noLocal)); }
    JMSConsumer createDurableConsumer(Topic from, String name) { return createDurableConsumer(from, name, null, false); }
    JMSConsumer createDurableConsumer(Topic from, String name, String selector, boolean noLocal) { return consume(() -> session().consume(from, name, selector, noLocal)); }
    QueueBrowser createBrowser(Queue queue) { return createBrowser(queue, null); }
    QueueBrowser createBrowser(Queue queue, String selector) { if (startsItself) start(); return get(() -> session().createBrowser(queue, selector)); }
    TemporaryQueue createTemporaryQueue() { return get(() -> session().createTemporaryQueue()); }
    TemporaryTopic createTemporaryTopic() { return get(() -> session().createTemporaryTopic()); }
    String getClientID() { return connection.clientId; }
    void setClientID(String id) { run(() -> connection.setClientID(id)); }
    void setExceptionListener(ExceptionListener listener) { connection.listener = listener; }
    void setAutoStart(boolean on) { startsItself = on; }
    int getSessionMode() { return mode; }
    boolean getTransacted() { return mode == SESSION_TRANSACTED; }
    void start() { run(connection::start); }
    void stop() { run(connection::stop); }
    void commit() { run(() -> session().commit()); }
    void rollback() { run(() -> session().rollback()); }
    void recover() { run(() -> session().recover()); }
    void unsubscribe(String name) { run(() -> session().unsubscribe(name)); }
    void acknowledge() { if (latest != null) run(latest::acknowledge); }
    void close() { run(() -> { if (connection.sessions.size() > (session == null ? 0 : 1)) session().close(); else connection.close(); }); }
}

class JMSProducer {
    JMSContext context;
    int deliveryMode = DeliveryMode.PERSISTENT, priority = 4;
    long timeToLive;
    Destination replyTo;
    Map<String, Object> properties = new HashMap<>();

    private JMSProducer(JMSContext context) { this.context = context; }
    JMSProducer setDeliveryMode(int mode) { deliveryMode = mode; return this; }
    JMSProducer setPriority(int priority) { this.priority = priority; return this; }
    JMSProducer setTimeToLive(long millis) { timeToLive = millis; return this; }
    JMSProducer setJMSReplyTo(Destination to) { replyTo = to; return this; }
    JMSProducer setJMSCorrelationID(String id) { return setProperty("JMSCorrelationID", id); }
    JMSProducer setJMSType(String type) { return setProperty("JMSType", type); }
    JMSProducer setProperty(String name, Object value) { properties.put(name, value); return this; }
    JMSProducer clearProperties() { properties.clear(); return this; }
    int getDeliveryMode() { return deliveryMode; }
    int getPriority() { return priority; }
    long getTimeToLive() { return timeToLive; }
    JMSProducer send(Destination to, String text) { return send(to, context.createTextMessage(text)); }
    JMSProducer send(Destination to, Serializable object) { return send(to, context.createObjectMessage(object)); }
    JMSProducer send(Destination to, byte[] bytes) { BytesMessage made = new BytesMessage(); made.writeBytes(bytes); return send(to, made); }
    JMSProducer send(Destination to, Map<String, Object> map) { MapMessage made = new MapMessage(); map.forEach(made::setObject); return send(to, made); }

    JMSProducer setDeliveryDelay(long millis) {
        Jms.enableScheduler();
        return setProperty(ScheduledMessage.AMQ_SCHEDULED_DELAY, millis);
    }

    JMSProducer send(Destination to, Message message) {
        JMSContext.run(() -> {
            properties.forEach(message::setObjectProperty);
            if (replyTo != null) message.setJMSReplyTo(replyTo);
            if (context.producer == null) context.producer = context.session().createProducer(null);
            context.producer.send(to, message, deliveryMode, priority, timeToLive);
        });
        return this;
    }
}

class JMSConsumer implements AutoCloseable {
    JMSContext context;
    MessageConsumer consumer;

    private JMSConsumer(JMSContext context, MessageConsumer consumer) { this.context = context; this.consumer = consumer; }
    private Message note(Message message) { return message == null ? null : context.latest = message; }
    Message receive() { return receive(0); }
    Message receive(long timeout) { return JMSContext.get(() -> note(consumer.take(timeout))); }
    Message receiveNoWait() { return receive(-1); }
    <T> T receiveBody(Class<T> type) { return receiveBody(type, 0); }
    <T> T receiveBodyNoWait(Class<T> type) { return receiveBody(type, -1); }
    String getMessageSelector() { return consumer.selector; }
    void close() { JMSContext.run(consumer::close); }

    <T> T receiveBody(Class<T> type, long timeout) {
        Message message = receive(timeout);
        return message == null ? null : JMSContext.get(() -> message.getBody(type));
    }

    void setMessageListener(MessageListener listener) {
        MessageListener noting = message -> listener.onMessage(note(message));
        JMSContext.run(() -> consumer.setMessageListener(listener == null ? null : noting));
    }
}
