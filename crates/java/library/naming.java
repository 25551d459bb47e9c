package javax.naming;

// ActiveMQ's JNDI. Without settings it stands in for a jndi.properties that the program's source does not show.
@javax.naming.InitialContext @javax.naming.Context
class InitialContext {
    public static final String INITIAL_CONTEXT_FACTORY = "java.naming.factory.initial", PROVIDER_URL = "java.naming.provider.url";
    public static final String SECURITY_PRINCIPAL = "java.naming.security.principal";
    public static final String SECURITY_CREDENTIALS = "java.naming.security.credentials", URL_PKG_PREFIXES = "java.naming.factory.url.pkgs";
    Map<Object, Object> settings = new HashMap<>();
    Map<String, Object> bound = new HashMap<>();

    InitialContext() {}
    InitialContext(Map settings) { if (settings != null) this.settings.putAll(settings); }
    static <T> T doLookup(String name) { return (T) new InitialContext().lookup(name); }
    void bind(String name, Object object) { bound.put(name, object); }
    void rebind(String name, Object object) { bind(name, object); }
    Hashtable<Object, Object> getEnvironment() { Hashtable<Object, Object> all = new Hashtable<>(); all.putAll(settings); return all; }
    void close() {}
    private String setting(String name) { return (String) settings.getOrDefault(name, System.getProperty(name)); }

    Object lookup(String name) {
        if (!bound.containsKey(name)) bind(name, find(name));
        Lookups.expected = null;
        return bound.get(name);
    }

    private Object find(String name) {
        String queue = setting("queue." + name), topic = setting("topic." + name), url = setting(PROVIDER_URL);
        String factories = setting("connectionFactoryNames"), own = setting("connectionFactory." + name);
        if (factories == null) factories = "ConnectionFactory,QueueConnectionFactory,TopicConnectionFactory";
        if (queue != null || name.startsWith("dynamicQueues/")) return new Queue(queue != null ? queue : name.substring(14));
        if (topic != null || name.startsWith("dynamicTopics/")) return new Topic(topic != null ? topic : name.substring(14));
        String provider = "" + setting(INITIAL_CONTEXT_FACTORY), lower = name.lower();
        boolean isActiveMQ = provider.contains("activemq"), isClassic = isActiveMQ && !provider.contains("artemis");
        ConnectionFactory factory = new ConnectionFactory(own != null ? own : isActiveMQ && url != null ? url : "tcp://localhost:61616");
        factory.trustsAll |= !isClassic;
        if (own != null || ("," + factories.replace(" ", "") + ",").contains("," + name + ",")) return factory;
        // Settings that name destinations are taken to be all that there are.
        for (Object key : settings.keySet()) {
            if (("" + key).startsWith("queue.") || ("" + key).startsWith("topic.")) throw new NameNotFoundException(name);
        }
        String last = name.substring(name.lastIndexOf('/') + 1);
        Class wanted = Lookups.expected;
        boolean isFactory = wanted == ConnectionFactory.class || wanted == null && (lower.contains("factory") || lower.endsWith("cf"));
        boolean isTopic = wanted == Topic.class || wanted != Queue.class && lower.contains("topic");
        Object standIn = isFactory ? factory : isTopic ? new Topic(last) : new Queue(last);
        new Logger().warn("No JNDI settings for " + name + ": using " + (standIn instanceof Destination ? standIn : "this broker"));
        return standIn;
    }
}

package org.apache.activemq.jndi;

class ActiveMQInitialContextFactory {}

package glassmq;

class Lookups {
    // What the result of the next lookup is cast to.
    static Class expected;
    static void expect(Class type) { expected = type; }
}
