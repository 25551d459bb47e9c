package org.apache.activemq;

// What a factory hands down to its connections.
private class Settings {
    RedeliveryPolicy redelivery = new RedeliveryPolicy();
    ActiveMQPrefetchPolicy prefetch = new ActiveMQPrefetchPolicy();
    List<String> trustedPackages = Arrays.asList(System.getProperty("org.apache.activemq.SERIALIZABLE_PACKAGES",
        "java.lang,org.apache.activemq,org.fusesource.hawtbuf,com.thoughtworks.xstream.mapper").split(","));
    boolean trustsAll, nonBlocking, sortsByPriority, exclusive, retroactive, sendsAsync;

    RedeliveryPolicy getRedeliveryPolicy() { return redelivery; }
    void setRedeliveryPolicy(RedeliveryPolicy policy) { redelivery = policy; }
    ActiveMQPrefetchPolicy getPrefetchPolicy() { return prefetch; }
    void setPrefetchPolicy(ActiveMQPrefetchPolicy policy) { prefetch = policy; }
    RedeliveryPolicyMap getRedeliveryPolicyMap() { return redelivery.map(); }
    void setTrustedPackages(List<String> packages) { trustedPackages = packages; }
    List<String> getTrustedPackages() { return trustedPackages; }
    boolean isTrustAllPackages() { return trustsAll; }
    void setTrustAllPackages(boolean on) { trustsAll = on; }
    void setNonBlockingRedelivery(boolean on) { nonBlocking = on; }
    void setExclusiveConsumer(boolean on) { exclusive = on; }
    void setUseRetroactiveConsumer(boolean on) { retroactive = on; }
    void setOptimizeAcknowledge(boolean on) { if (on) Vm.unsupported("optimizeAcknowledge"); }
    // These change only how fast things go, or what is on the wire.
    void setUseAsyncSend(boolean on) { sendsAsync = on; }
    boolean isUseAsyncSend() { return sendsAsync; }
    void setAlwaysSyncSend(boolean on) {}
    void setDispatchAsync(boolean on) {}
    void setAlwaysSessionAsync(boolean on) {}
    void setCopyMessageOnSend(boolean on) {}
    void setUseCompression(boolean on) {}
    void setWatchTopicAdvisories(boolean on) {}
    void setProducerWindowSize(int bytes) {}
    void setSendTimeout(int millis) {}
    void setCloseTimeout(int millis) {}
}

@javax.jms.ConnectionFactory @javax.jms.QueueConnectionFactory @javax.jms.TopicConnectionFactory
@org.apache.activemq.ActiveMQSslConnectionFactory
class ActiveMQConnectionFactory extends Settings implements AutoCloseable {
    public static final String DEFAULT_USER = null, DEFAULT_PASSWORD = null;
    public static final String DEFAULT_BROKER_BIND_URL = "tcp://localhost:61616";
    public static final String DEFAULT_BROKER_URL = "failover://" + DEFAULT_BROKER_BIND_URL;
    String url, user, password, clientId;
    ExceptionListener listener;

    ActiveMQConnectionFactory() { this(DEFAULT_BROKER_URL); }
    ActiveMQConnectionFactory(String url) { setBrokerURL(url); }
    ActiveMQConnectionFactory(URI url) { this(url.toString()); }
    ActiveMQConnectionFactory(String user, String password, URI url) { this(user, password, url.toString()); }
    ActiveMQConnectionFactory(String user, String password, String url) { this.user = user; this.password = password; setBrokerURL(url); }

    void setBrokerURL(String url) {
        if (url.contains(" ")) throw new IllegalArgumentException("Invalid broker URI: " + url);
        this.url = url;
        Jms.options(url.substring(url.lastIndexOf(')') + 1)).forEach((name, value) -> {
            if (name.startsWith("jms.")) configure(name.substring(4), value);
            if (name.equals("broker.schedulerSupport") && value.equals("true")) Jms.enableScheduler();
        });
    }

    private void configure(String name, String value) {
        boolean on = Boolean.parseBoolean(value);
        switch (name) {
            case "clientID" -> clientId = value;
            case "userName" -> user = value;
            case "password" -> password = value;
            case "trustAllPackages" -> trustsAll = on;
            case "nonBlockingRedelivery" -> nonBlocking = on;
            case "messagePrioritySupported" -> sortsByPriority = on;
            case "exclusiveConsumer" -> exclusive = on;
            case "useRetroactiveConsumer" -> retroactive = on;
            case "optimizeAcknowledge" -> setOptimizeAcknowledge(on);
            case "useAsyncSend" -> sendsAsync = on;
            case "prefetchPolicy.all" -> prefetch.setAll(Integer.parseInt(value));
            case "prefetchPolicy.queuePrefetch" -> prefetch.queue = Integer.parseInt(value);
            case "prefetchPolicy.topicPrefetch" -> prefetch.topic = Integer.parseInt(value);
            case "prefetchPolicy.durableTopicPrefetch" -> prefetch.durable = Integer.parseInt(value);
            case "redeliveryPolicy.maximumRedeliveries" -> redelivery.most = Integer.parseInt(value);
            case "redeliveryPolicy.initialRedeliveryDelay" -> redelivery.first = Long.parseLong(value);
            case "redeliveryPolicy.redeliveryDelay" -> redelivery.delay = Long.parseLong(value);
            case "redeliveryPolicy.maximumRedeliveryDelay" -> redelivery.longest = Long.parseLong(value);
            case "redeliveryPolicy.backOffMultiplier" -> redelivery.factor = Double.parseDouble(value);
            case "redeliveryPolicy.useExponentialBackOff" -> redelivery.backsOff = on;
            case "alwaysSyncSend", "dispatchAsync", "alwaysSessionAsync", "copyMessageOnSend", "useCompression",
                "watchTopicAdvisories", "producerWindowSize", "sendTimeout", "closeTimeout" -> {}
            default -> Vm.unsupported("jms." + name);
        }
    }

    Connection createConnection() {
        String scheme = url.substring(0, Math.max(url.indexOf(':'), 0));
        if (!" tcp udp nio ssl nio+ssl vm failover auto http https discovery ".contains(" " + scheme + " ")) {
            throw new JMSException("Could not create Transport. Reason: java.io.IOException: Transport "
                + (scheme.isEmpty() ? "not scheme specified: [" + url : "scheme NOT recognized: [" + scheme) + "]");
        }
        return new ActiveMQConnection(this, scheme.equals("failover") || scheme.equals("discovery"));
    }

    Connection createConnection(String user, String password) { return createConnection(); }
    Connection createQueueConnection() { return createConnection(); }
    Connection createQueueConnection(String user, String password) { return createConnection(); }
    Connection createTopicConnection() { return createConnection(); }
    Connection createTopicConnection(String user, String password) { return createConnection(); }
    JMSContext createContext() { return createContext(Session.AUTO_ACKNOWLEDGE); }
    JMSContext createContext(int mode) { return new JMSContext(JMSContext.get(() -> createConnection()), mode); }
    JMSContext createContext(String user, String password) { return createContext(); }
    JMSContext createContext(String user, String password, int mode) { return createContext(mode); }
    String getBrokerURL() { return url; }
    String getUserName() { return user; }
    void setUserName(String user) { this.user = user; }
    void setUser(String user) { this.user = user; }
    String getPassword() { return password; }
    void setPassword(String password) { this.password = password; }
    String getClientID() { return clientId; }
    void setClientID(String id) { clientId = id; }
    void setExceptionListener(ExceptionListener listener) { this.listener = listener; }
    void setMessagePrioritySupported(boolean on) { sortsByPriority = on; }
    void setTrustStore(String path) {}
    void setTrustStorePassword(String password) {}
    void setKeyStore(String path) {}
    void setKeyStorePassword(String password) {}
    void close() {}
}

class RedeliveryPolicy implements Cloneable {
    public static final int NO_MAXIMUM_REDELIVERIES = -1, DEFAULT_MAXIMUM_REDELIVERIES = 6;
    int most = DEFAULT_MAXIMUM_REDELIVERIES;
    long first = 1000, delay = 1000, longest = -1;
    double factor = 5;
    boolean backsOff;
    RedeliveryPolicyMap map;

    private RedeliveryPolicyMap map() { return map == null ? map = new RedeliveryPolicyMap() : map; }
    int getMaximumRedeliveries() { return most; }
    void setMaximumRedeliveries(int count) { most = count; }
    long getInitialRedeliveryDelay() { return first; }
    void setInitialRedeliveryDelay(long millis) { first = millis; }
    long getRedeliveryDelay() { return delay; }
    void setRedeliveryDelay(long millis) { delay = millis; }
    long getMaximumRedeliveryDelay() { return longest; }
    void setMaximumRedeliveryDelay(long millis) { longest = millis; }
    double getBackOffMultiplier() { return factor; }
    void setBackOffMultiplier(double multiplier) { factor = multiplier; }
    boolean isUseExponentialBackOff() { return backsOff; }
    void setUseExponentialBackOff(boolean on) { backsOff = on; }
    void setUseCollisionAvoidance(boolean on) { if (on) Vm.unsupported("useCollisionAvoidance"); }
}

// It holds only exact destinations, and the wildcards for all queues and all topics.
class RedeliveryPolicyMap {
    Map<Destination, RedeliveryPolicy> policies = new HashMap<>();

    void put(Destination destination, RedeliveryPolicy policy) {
        String name = destination.name;
        if (name.contains("*") || name.indexOf('>') > 0) Vm.unsupported("RedeliveryPolicyMap.put(\"" + name + "\")");
        policies.put(destination, policy);
    }

    private RedeliveryPolicy find(Destination it, RedeliveryPolicy otherwise) {
        return policies.getOrDefault(it, policies.getOrDefault(it.isQueue() ? new Queue(">") : new Topic(">"), otherwise));
    }
}

// A size that is negative has not been set, and is left to the engine.
class ActiveMQPrefetchPolicy implements Cloneable {
    int queue = -1, topic = -1, durable = -1, optimizedDurable = -1;

    void setAll(int size) { queue = topic = durable = optimizedDurable = size; }
    void setQueuePrefetch(int size) { queue = size; }
    void setTopicPrefetch(int size) { topic = size; }
    void setDurableTopicPrefetch(int size) { durable = size; }
    void setOptimizeDurableTopicPrefetch(int size) { optimizedDurable = size; }
    int getQueuePrefetch() { return queue < 0 ? 1000 : queue; }
    int getTopicPrefetch() { return topic < 0 ? Short.MAX_VALUE : topic; }
}

interface ScheduledMessage {
    String AMQ_SCHEDULED_DELAY = "AMQ_SCHEDULED_DELAY", AMQ_SCHEDULED_PERIOD = "AMQ_SCHEDULED_PERIOD";
    String AMQ_SCHEDULED_REPEAT = "AMQ_SCHEDULED_REPEAT";
}

package org.apache.activemq.artemis.jms.client;

// Artemis's factory takes the URL first, and trusts every class.
@org.apache.activemq.artemis.jms.client.ActiveMQJMSConnectionFactory
@org.apache.activemq.artemis.jms.client.ActiveMQQueueConnectionFactory
@org.apache.activemq.artemis.jms.client.ActiveMQTopicConnectionFactory
class ActiveMQConnectionFactory extends ConnectionFactory {
    ActiveMQConnectionFactory() { this(DEFAULT_BROKER_BIND_URL); }
    ActiveMQConnectionFactory(String url) { this(url, null, null); }
    ActiveMQConnectionFactory(String url, String user, String password) { super(user, password, url); trustsAll = true; }
}

package org.apache.activemq.pool;

// A closed connection stays open in the pool, with its sessions closed. One connection serves all.
class PooledConnectionFactory extends ActiveMQConnectionFactory {
    ConnectionFactory factory;
    Connection shared;

    PooledConnectionFactory() { this(new ConnectionFactory()); }
    PooledConnectionFactory(String url) { this(new ConnectionFactory(url)); }
    PooledConnectionFactory(ConnectionFactory factory) { this.factory = factory; }
    void setConnectionFactory(Object factory) { this.factory = (ConnectionFactory) factory; }
    Object getConnectionFactory() { return factory; }
    int getNumConnections() { return shared == null ? 0 : 1; }
    void start() {}
    void clear() { stop(); }
    void stop() { if (shared != null) shared.close(); shared = null; }
    void setMaxConnections(int count) {}
    void setMaximumActiveSessionPerConnection(int count) {}
    void setIdleTimeout(int millis) {}
    void setExpiryTimeout(long millis) {}
    void setBlockIfSessionPoolIsFull(boolean on) {}
    void setCreateConnectionOnStartup(boolean on) {}

    Connection createConnection() {
        if (shared == null) shared = factory.createConnection();
        return new PooledConnection(shared);
    }
}

class PooledConnection extends ActiveMQConnection {
    private PooledConnection(Connection shared) { super(shared); }
    void close() { for (Session session : new ArrayList<>(sessions)) session.close(); }
}

package org.apache.activemq.broker;

// The broker is always there, so starting another one changes nothing but the scheduler.
class BrokerService {
    String name = "localhost";
    boolean started, schedules;
    CountDownLatch stopped = new CountDownLatch(1);

    void start() { started = true; if (schedules) Jms.enableScheduler(); }
    void stop() { started = false; stopped.countDown(); }
    boolean isStarted() { return started; }
    boolean waitUntilStarted() { return started; }
    void waitUntilStopped() { stopped.await(); }
    String getBrokerName() { return name; }
    void setBrokerName(String name) { this.name = name; }
    URI getVmConnectorURI() { return new URI("vm://" + name); }
    void setSchedulerSupport(boolean on) { schedules = on; }
    TransportConnector addConnector(Object address) { return new TransportConnector(address); }
    void setPersistent(boolean on) {}
    void setUseJmx(boolean on) {}
    void setUseShutdownHook(boolean on) {}
    void setDataDirectory(String path) {}
}

class TransportConnector {
    Object address;
    TransportConnector() {}
    private TransportConnector(Object address) { this.address = address; }
    void setUri(URI address) { this.address = address; }
    URI getConnectUri() { return new URI(getPublishableConnectString()); }
    String getPublishableConnectString() { return "" + address; }
}

class BrokerFactory {
    static BrokerService createBroker(Object address) {
        if (!address.toString().startsWith("broker:")) Vm.unsupported("BrokerFactory.createBroker(\"" + address + "\")");
        BrokerService broker = new BrokerService();
        broker.schedules = address.toString().contains("schedulerSupport=true");
        return broker;
    }
}

package java.net;

final class URI {
    String text;
    URI(String text) { this.text = text; }
    static URI create(String text) { return new URI(text); }
    String toString() { return text; }
}

class InetAddress {
    static InetAddress getLocalHost() { return new InetAddress(); }
    String getHostName() { return "localhost"; }
    String getHostAddress() { return "127.0.0.1"; }
    String toString() { return "localhost/127.0.0.1"; }
}
