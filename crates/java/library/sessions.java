package org.apache.activemq;

@javax.jms.Connection @javax.jms.QueueConnection @javax.jms.TopicConnection
class ActiveMQConnection extends Settings implements AutoCloseable {
    public static final String DEFAULT_USER = null, DEFAULT_PASSWORD = null;
    public static final String DEFAULT_BROKER_URL = ActiveMQConnectionFactory.DEFAULT_BROKER_URL;
    int id, tasks;
    String clientId;
    boolean started, closed;
    ExceptionListener listener;
    List<Session> sessions = new ArrayList<>();

    private ActiveMQConnection(Connection shared) { inherit(shared); id = shared.id; }

    private ActiveMQConnection(ConnectionFactory factory, boolean failsOver) {
        inherit(factory);
        listener = factory.listener;
        String url = factory.url;
        id = Jms.connect(url, failsOver, factory.sortsByPriority, this);
        if (failsOver) {
            int start = Math.max(url.indexOf("tcp:"), 0), end = start;
            while (end < url.length() && ",)?".indexOf(url.charAt(end)) < 0) end++;
            new Logger().info("Successfully connected to " + url.substring(start, end));
        }
        if (factory.clientId != null) setClientID(factory.clientId);
    }

    private void inherit(Settings from) {
        redelivery = (RedeliveryPolicy) from.redelivery.clone();
        prefetch = (ActiveMQPrefetchPolicy) from.prefetch.clone();
        trustedPackages = from.trustedPackages;
        trustsAll = from.trustsAll;
        nonBlocking = from.nonBlocking;
        exclusive = from.exclusive;
        retroactive = from.retroactive;
        sendsAsync = from.sendsAsync;
    }

    static Connection makeConnection(String url) { return new ConnectionFactory(url).createConnection(); }
    private int openId() { if (closed) throw new ConnectionClosedException(); return id; }
    void start() { Jms.start(openId()); started = true; }
    void stop() { Jms.stop(openId()); started = false; }
    boolean isStarted() { return started; }
    boolean isClosed() { return closed; }
    String getClientID() { return clientId; }
    void setClientID(String name) { Jms.setClientId(openId(), name); clientId = name; }
    ExceptionListener getExceptionListener() { return listener; }
    void setExceptionListener(ExceptionListener listener) { this.listener = listener; }
    ConnectionMetaData getMetaData() { return new ConnectionMetaData(); }
    Session createSession() { return createSession(Session.AUTO_ACKNOWLEDGE); }
    Session createSession(int mode) { return createSession(mode == Session.SESSION_TRANSACTED, mode); }
    Session createQueueSession(boolean transacted, int mode) { return createSession(transacted, mode); }
    Session createTopicSession(boolean transacted, int mode) { return createSession(transacted, mode); }
    String toString() { return "ActiveMQConnection {id=ID:glassmq:" + id + ",clientId=" + clientId + ",started=" + started + "}"; }

    Session createSession(boolean transacted, int mode) {
        if (!transacted && (mode < 1 || mode > 4)) {
            throw new JMSException(mode != 0 ? "invalid acknowledgeMode: " + mode
                : "acknowledgeMode SESSION_TRANSACTED cannot be used for an non-transacted Session");
        }
        return new Session(this, transacted ? 0 : mode);
    }

    void close() {
        boolean fromItsListener = false;
        for (Session session : sessions) fromItsListener |= session.thread == Thread.currentThread();
        Jms.closeConnection(id, fromItsListener);
        closed = true;
        started = false;
    }
}

class ConnectionClosedException extends javax.jms.IllegalStateException {
    ConnectionClosedException() { super("The connection is already closed"); }
}

@javax.jms.ConnectionMetaData
class ActiveMQConnectionMetaData {
    String getJMSVersion() { return "1.1"; }
    int getJMSMajorVersion() { return 1; }
    int getJMSMinorVersion() { return 1; }
    String getJMSProviderName() { return "ActiveMQ"; }
    String getProviderVersion() { return "5.17.2"; }

    Enumeration<String> getJMSXPropertyNames() {
        return Collections.enumeration(List.of("JMSXUserID", "JMSXGroupID", "JMSXGroupSeq", "JMSXDeliveryCount", "JMSXProducerTXID"));
    }
}

// What a session and a JMSContext both make.
private class Maker {
    Message createMessage() { return new Message(); }
    TextMessage createTextMessage() { return new TextMessage(); }
    TextMessage createTextMessage(String text) { TextMessage made = new TextMessage(); made.text = text; return made; }
    MapMessage createMapMessage() { return new MapMessage(); }
    BytesMessage createBytesMessage() { return new BytesMessage(); }
    StreamMessage createStreamMessage() { return new StreamMessage(); }
    ObjectMessage createObjectMessage() { return new ObjectMessage(); }
    ObjectMessage createObjectMessage(Serializable object) { ObjectMessage made = new ObjectMessage(); made.setObject(object); return made; }
    Queue createQueue(String name) { return new Queue(name); }
    Topic createTopic(String name) { return new Topic(name); }
}

@javax.jms.Session @javax.jms.QueueSession @javax.jms.TopicSession
class ActiveMQSession extends Maker implements AutoCloseable {
    public static final int SESSION_TRANSACTED = 0, AUTO_ACKNOWLEDGE = 1, CLIENT_ACKNOWLEDGE = 2;
    public static final int DUPS_OK_ACKNOWLEDGE = 3, INDIVIDUAL_ACKNOWLEDGE = 4;
    Connection connection;
    int id, mode;
    // The one that calls its listeners.
    Thread thread;

    private ActiveMQSession(Connection connection, int mode) {
        this.connection = connection;
        this.mode = mode;
        id = Jms.createSession(connection.openId(), mode, this);
        connection.sessions.add(this);
    }

    boolean getTransacted() { return mode == SESSION_TRANSACTED; }
    boolean isTransacted() { return getTransacted(); }
    int getAcknowledgeMode() { return mode; }
    void commit() { Jms.commit(id); }
    void rollback() { Jms.rollback(id); }
    void recover() { Jms.recover(id); }
    void close() { Jms.closeSession(id); connection.sessions.remove(this); }
    void unsubscribe(String name) { Jms.unsubscribe(id, name); }
    TemporaryQueue createTemporaryQueue() { return new TemporaryQueue(Jms.createTemporary(id, true)); }
    TemporaryTopic createTemporaryTopic() { return new TemporaryTopic(Jms.createTemporary(id, false)); }
    MessageProducer createProducer(Destination to) { return new MessageProducer(this, to); }
    MessageProducer createSender(Queue to) { return createProducer(to); }
    MessageProducer createPublisher(Topic to) { return createProducer(to); }
    MessageConsumer createConsumer(Destination from) { return createConsumer(from, null, false); }
    MessageConsumer createConsumer(Destination from, String selector) { return createConsumer(from, selector, false); }
    MessageConsumer createConsumer(Destination from, String selector, boolean noLocal) { return consume(from, null, selector, noLocal); }
    MessageConsumer createReceiver(Queue from) { return createConsumer(from); }
    MessageConsumer createReceiver(Queue from, String selector) { return createConsumer(from, selector); }
    MessageConsumer createSubscriber(Topic from) { return createConsumer(from); }
    MessageConsumer createSubscriber(Topic from, String selector, boolean noLocal) { return consume(from, null, selector, noLocal); }
    MessageConsumer createDurableSubscriber(Topic from, String name) { return consume(from, name, null, false); }
    MessageConsumer createDurableSubscriber(Topic from, String name, String selector, boolean noLocal) { return consume(from, name, selector, noLocal); }
    MessageConsumer createDurableConsumer(Topic from, String name) { return consume(from, name, null, false); }
    MessageConsumer createDurableConsumer(Topic from, String name, String selector, boolean noLocal) { return consume(from, name, selector, noLocal); }
    QueueBrowser createBrowser(Queue queue) { return createBrowser(queue, null); }
    QueueBrowser createBrowser(Queue queue, String selector) { return new QueueBrowser(this, queue, selector); }
    String toString() { return "ActiveMQSession {id=ID:glassmq:" + connection.id + ":" + id + ",started=" + connection.started + "}"; }

    private MessageConsumer consume(Destination from, String durable, String selector, boolean noLocal) {
        if (from == null) throw new InvalidDestinationException("Don't understand null destinations");
        if (from.name.startsWith("ActiveMQ.Advisory.")) Vm.unsupported("ActiveMQ.Advisory");
        ActiveMQPrefetchPolicy sizes = connection.prefetch;
        int prefetch = durable == null ? from.isQueue() ? sizes.queue : sizes.topic
            : mode == AUTO_ACKNOWLEDGE ? sizes.optimizedDurable : sizes.durable;
        int priority = 0;
        boolean exclusive = connection.exclusive, retroactive = connection.retroactive;
        for (var option : Jms.options(from.query).entrySet()) {
            String value = option.getValue();
            switch (option.getKey()) {
                case "consumer.prefetchSize" -> prefetch = Integer.parseInt(value);
                case "consumer.priority" -> priority = Byte.parseByte(value);
                case "consumer.exclusive" -> exclusive = Boolean.parseBoolean(value);
                case "consumer.retroactive" -> retroactive = Boolean.parseBoolean(value);
                case "consumer.noLocal" -> noLocal = Boolean.parseBoolean(value);
                case "consumer.dispatchAsync" -> {}
                default -> { if (option.getKey().startsWith("consumer.")) Vm.unsupported(option.getKey()); }
            }
        }
        RedeliveryPolicy policy = connection.redelivery.map().find(from, connection.redelivery);
        Jms.setRedelivery(connection.id, policy.most, policy.first, policy.delay, policy.backsOff, policy.factor,
            policy.longest, connection.nonBlocking);
        MessageConsumer made = new MessageConsumer(this, from, selector);
        made.id = Jms.createConsumer(id, Destination.address(from), selector, noLocal, durable, prefetch, exclusive,
            priority, retroactive, made);
        return made;
    }
}

interface AsyncCallback extends ExceptionListener { void onSuccess(); }

@javax.jms.MessageProducer @javax.jms.QueueSender @javax.jms.TopicPublisher
class ActiveMQMessageProducer implements AutoCloseable {
    Destination destination;
    int id, deliveryMode = DeliveryMode.PERSISTENT, priority = 4;
    long timeToLive;

    private ActiveMQMessageProducer(Session session, Destination destination) {
        this.destination = destination;
        id = Jms.createProducer(session.id, Destination.address(destination), this);
    }

    Destination getDestination() { return destination; }
    Queue getQueue() { return (Queue) destination; }
    Topic getTopic() { return (Topic) destination; }
    int getDeliveryMode() { return deliveryMode; }
    int getPriority() { return priority; }
    long getTimeToLive() { return timeToLive; }
    void setDeliveryMode(int mode) { check(mode == 1 || mode == 2, "unknown delivery mode: " + mode); deliveryMode = mode; }
    void setPriority(int it) { check(it >= 0 && it <= 9, "default priority must be a value between 0 and 9"); priority = it; }
    void setTimeToLive(long millis) { check(millis >= 0, "cannot set a negative timeToLive"); timeToLive = millis; }
    // ActiveMQ gives every message an id all the same.
    void setDisableMessageID(boolean on) {}
    void setDisableMessageTimestamp(boolean on) { if (on) Vm.unsupported("setDisableMessageTimestamp"); }
    private void check(boolean holds, String otherwise) { if (!holds) throw new javax.jms.IllegalStateException(otherwise); }
    void close() { Jms.closeProducer(id); }
    String toString() { return "ActiveMQMessageProducer { value=ID:glassmq:" + id + " }"; }
    void send(Message message) { send(destination, message); }
    void send(Destination to, Message message) { send(to, message, deliveryMode, priority, timeToLive); }
    void send(Message message, int mode, int priority, long life) { send(destination, message, mode, priority, life); }
    void publish(Message message) { send(message); }
    void publish(Topic to, Message message) { send(to, message); }
    void publish(Message message, int mode, int priority, long life) { send(message, mode, priority, life); }
    void publish(Topic to, Message message, int mode, int priority, long life) { send(to, message, mode, priority, life); }

    void send(Destination to, Message message, int mode, int priority, long life) {
        message.$pack();
        Jms.send(id, message.letter, Destination.address(to), mode == DeliveryMode.PERSISTENT, priority, life);
        message.readHeaders();
    }

    void send(Message message, AsyncCallback callback) {
        try {
            send(message);
        } catch (JMSException failure) {
            callback.onException(failure);
            return;
        }
        callback.onSuccess();
    }
}

@javax.jms.MessageConsumer @javax.jms.QueueReceiver @javax.jms.TopicSubscriber
class ActiveMQMessageConsumer implements AutoCloseable {
    Session session;
    Destination destination;
    String selector;
    int id;
    // The latest is still called for a message that was handed over before it was removed.
    MessageListener listener, latestListener;

    private ActiveMQMessageConsumer(Session session, Destination destination, String selector) {
        this.session = session;
        this.destination = destination;
        this.selector = selector;
    }

    Message receive() { return take(0); }
    Message receive(long timeout) { return take(timeout); }
    Message receiveNoWait() { return take(-1); }
    MessageListener getMessageListener() { return listener; }
    String getMessageSelector() { return selector; }
    Queue getQueue() { return (Queue) destination; }
    Topic getTopic() { return (Topic) destination; }
    int getMessageSize() { return Jms.buffered(id); }
    void close() { Jms.closeConsumer(id); }
    String toString() { return "ActiveMQMessageConsumer { value=ID:glassmq:" + id + ", started=" + session.connection.started + " }"; }

    void setMessageListener(MessageListener listener) {
        Jms.listen(id, listener != null);
        this.listener = listener;
        if (listener != null) latestListener = listener;
    }

    private Message take(long timeout) {
        Thread me = Thread.currentThread();
        Object letter = Jms.receive(id, me.interrupted ? -1 : timeout);
        if (letter == null && timeout >= 0 && me.interrupted) {
            throw new JMSException("java.lang.InterruptedException").because(new InterruptedException());
        }
        return Message.received(letter, session.connection);
    }
}

@javax.jms.QueueBrowser
class ActiveMQQueueBrowser implements Enumeration<Object>, AutoCloseable {
    Session session;
    Queue queue;
    String selector;
    // 0 once it has come to the end.
    int id;
    Message next;

    private ActiveMQQueueBrowser(Session session, Queue queue, String selector) {
        this.session = session;
        this.queue = queue;
        this.selector = selector;
    }

    Queue getQueue() { return queue; }
    String getMessageSelector() { return selector; }
    void close() { if (id != 0) Jms.closeConsumer(id); id = 0; }

    Enumeration getEnumeration() {
        if (id == 0) id = Jms.createBrowser(session.id, Destination.address(queue), selector, this);
        return this;
    }

    boolean hasMoreElements() {
        if (next == null && id != 0 && (next = Message.received(Jms.browse(id), session.connection)) == null) close();
        return next != null;
    }

    Object nextElement() {
        Message found = hasMoreElements() ? next : null;
        next = null;
        return found;
    }
}
