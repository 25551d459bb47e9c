package org.apache.activemq.command;

@javax.jms.Message
class ActiveMQMessage {
    public static final int DEFAULT_DELIVERY_MODE = 2, DEFAULT_PRIORITY = 4;
    public static final long DEFAULT_TIME_TO_LIVE = 0;
    // The engine has no such bodies, so they travel as bytes that start so. The digit is the format's version.
    static final String OBJECT_MARKER = "8\254\355object 1 ", STREAM_MARKER = "8\254\355stream 1 ";
    Object letter = Letter.blank();
    // Only a received message has one.
    Connection connection;
    String id;
    Destination destination;
    int deliveryMode = DeliveryMode.NON_PERSISTENT, priority, redeliveries;
    long timestamp, expiration;
    boolean readOnlyProperties, readOnlyBody;

    private static Message received(Object letter, Connection connection) {
        if (letter == null) return null;
        String body = Letter.body(letter);
        Message made = body == null ? new Message() : body.equals("=") ? new MapMessage()
            : body.charAt(0) != '8' ? new TextMessage() : body.startsWith(OBJECT_MARKER) ? new ObjectMessage()
            : body.startsWith(STREAM_MARKER) ? new StreamMessage() : new BytesMessage();
        made.letter = letter;
        made.connection = connection;
        made.readOnlyProperties = made.readOnlyBody = true;
        made.readHeaders();
        made.redeliveries = (int) Letter.number(letter, "JMSXDeliveryCount") - 1;
        made.$unpack(body);
        return made;
    }

    private void readHeaders() {
        id = getStringProperty("JMSMessageID");
        destination = Destination.parse(Letter.destination(letter, 0));
        deliveryMode = getStringProperty("JMSDeliveryMode").equals("PERSISTENT") ? 2 : 1;
        priority = (int) Letter.number(letter, "JMSPriority");
        timestamp = Letter.number(letter, "JMSTimestamp");
        expiration = Letter.number(letter, "JMSExpiration");
    }

    // ActiveMQ's receiver copies the sender's hash map into one that starts at just its size.
    private Set<String> inHashOrder(String[] names) {
        Set<String> sent = new HashSet<>(), received = new HashSet<>(names.length);
        Collections.addAll(sent, names);
        received.addAll(sent);
        return connection == null ? sent : received;
    }

    void $pack() {}
    void $unpack(String body) {}
    Object $body() { return null; }
    private void checkWritable() { if (readOnlyBody) throw new MessageNotWriteableException("Message body is read-only"); }
    private void checkReadable() { if (!readOnlyBody) throw new MessageNotReadableException("Message body is write-only"); }
    private void packText(String marker, String text) { Letter.setBody(letter, marker + Letter.latin1(text.getBytes())); }
    private String unpackText(String marker, String body) { return new String(Letter.bytes(body.substring(marker.length()))); }
    private void setHeaders(String id, String type, Destination to) { Letter.setHeaders(letter, id, type, Destination.address(to)); }

    String getJMSMessageID() { return id; }
    void setJMSMessageID(String id) { this.id = id; }
    long getJMSTimestamp() { return timestamp; }
    void setJMSTimestamp(long time) { timestamp = time; }
    long getJMSExpiration() { return expiration; }
    void setJMSExpiration(long time) { expiration = time; }
    int getJMSPriority() { return priority; }
    void setJMSPriority(int priority) { this.priority = priority; }
    int getJMSDeliveryMode() { return deliveryMode; }
    void setJMSDeliveryMode(int mode) { deliveryMode = mode; }
    Destination getJMSDestination() { return destination; }
    void setJMSDestination(Destination destination) { this.destination = destination; }
    boolean getJMSRedelivered() { return redeliveries > 0; }
    void setJMSRedelivered(boolean on) { redeliveries = on ? Math.max(redeliveries, 1) : 0; }
    String getJMSCorrelationID() { return getStringProperty("JMSCorrelationID"); }
    void setJMSCorrelationID(String id) { setHeaders(id, getJMSType(), getJMSReplyTo()); }
    String getJMSType() { return getStringProperty("JMSType"); }
    void setJMSType(String type) { setHeaders(getJMSCorrelationID(), type, getJMSReplyTo()); }
    Destination getJMSReplyTo() { return Destination.parse(Letter.destination(letter, 1)); }
    void setJMSReplyTo(Destination to) { setHeaders(getJMSCorrelationID(), getJMSType(), to); }
    Destination getDestination() { return destination; }
    Destination getOriginalDestination() { return Destination.parse(Letter.destination(letter, 2)); }
    Object getMessageId() { return id; }
    int getRedeliveryCounter() { return redeliveries; }
    boolean isRedelivered() { return redeliveries > 0; }
    boolean isPersistent() { return deliveryMode == DeliveryMode.PERSISTENT; }
    String getGroupID() { return getStringProperty("JMSXGroupID"); }
    void setGroupID(String id) { setStringProperty("JMSXGroupID", id); }
    void acknowledge() { if (connection != null) Jms.acknowledge(letter); }
    void clearBody() { readOnlyBody = false; }
    void clearProperties() { Letter.clearProperties(letter); readOnlyProperties = false; }
    boolean propertyExists(String name) { return getObjectProperty(name) != null; }
    Enumeration<String> getPropertyNames() { return Collections.enumeration(inHashOrder(Letter.propertyNames(letter))); }
    Object getObjectProperty(String name) { return Letter.get(letter, name, -1); }
    boolean getBooleanProperty(String name) { return (boolean) Letter.get(letter, name, 0); }
    void setBooleanProperty(String name, boolean value) { setObjectProperty(name, value); }
    byte getByteProperty(String name) { return (byte) Letter.get(letter, name, 1); }
    void setByteProperty(String name, byte value) { setObjectProperty(name, value); }
    short getShortProperty(String name) { return (short) Letter.get(letter, name, 2); }
    void setShortProperty(String name, short value) { setObjectProperty(name, value); }
    int getIntProperty(String name) { return (int) Letter.get(letter, name, 3); }
    void setIntProperty(String name, int value) { setObjectProperty(name, value); }
    long getLongProperty(String name) { return (long) Letter.get(letter, name, 4); }
    void setLongProperty(String name, long value) { setObjectProperty(name, value); }
    float getFloatProperty(String name) { return (float) Letter.get(letter, name, 5); }
    void setFloatProperty(String name, float value) { setObjectProperty(name, value); }
    double getDoubleProperty(String name) { return (double) Letter.get(letter, name, 6); }
    void setDoubleProperty(String name, double value) { setObjectProperty(name, value); }
    String getStringProperty(String name) { return (String) Letter.get(letter, name, 7); }
    void setStringProperty(String name, String value) { setObjectProperty(name, value); }
    boolean isBodyAssignableTo(Class type) { return $body() == null || type.isInstance($body()); }

    void setObjectProperty(String name, Object value) {
        if ("AMQ_SCHEDULED_CRON".equals(name)) Vm.unsupported(name);
        Letter.setProperty(letter, name, Letter.encode(value), readOnlyProperties);
    }

    <T> T getBody(Class<T> type) {
        if (isBodyAssignableTo(type)) return (T) $body();
        throw new MessageFormatException("The body cannot be assigned to " + type);
    }

    String toString() { return describe(""); }

    // ActiveMQ's fields, in its order, without those that tell of its wire format and its memory.
    private String describe(String more) {
        Map<String, Object> properties = new HashMap<>();
        for (String name : Letter.propertyNames(letter)) if (!name.startsWith("JMSX")) properties.put(name, getObjectProperty(name));
        return getClass().getSimpleName() + " {messageId = " + id + ", originalDestination = " + getOriginalDestination()
            + ", destination = " + destination + ", expiration = " + expiration + ", timestamp = " + timestamp
            + ", correlationId = " + getJMSCorrelationID() + ", replyTo = " + getJMSReplyTo() + ", persistent = " + isPersistent()
            + ", type = " + getJMSType() + ", priority = " + priority + ", groupID = " + getGroupID()
            + ", groupSequence = " + getIntProperty("JMSXGroupSeq") + ", redeliveryCounter = " + redeliveries
            + ", properties = " + (properties.isEmpty() ? null : properties) + ", readOnlyProperties = " + readOnlyProperties
            + ", readOnlyBody = " + readOnlyBody + more + "}";
    }
}

@javax.jms.TextMessage
class ActiveMQTextMessage extends ActiveMQMessage {
    String text;

    String getText() { return text; }
    void setText(String text) { checkWritable(); this.text = text; }
    void clearBody() { super.clearBody(); text = null; }
    void $pack() { Letter.setBody(letter, Letter.encode(text)); }
    void $unpack(String body) { text = body.equals("-") ? null : body.substring(1); }
    Object $body() { return text; }

    String toString() {
        boolean isLong = text != null && text.length() > 63;
        return describe(", text = " + (isLong ? text.substring(0, 45) + "..." + text.substring(text.length() - 12) : text));
    }
}

@javax.jms.MapMessage
class ActiveMQMapMessage extends ActiveMQMessage {
    ActiveMQMapMessage() { clearBody(); }
    void clearBody() { super.clearBody(); Letter.clearEntries(letter); }
    private Object get(String name, int type) { return Letter.decode(Letter.entry(letter, name, type)); }
    Object getObject(String name) { return get(name, -1); }
    char getChar(String name) { return getString(name).charAt(0); }
    void setChar(String name, char value) { setObject(name, value); }
    boolean getBoolean(String name) { return (boolean) get(name, 0); }
    void setBoolean(String name, boolean value) { setObject(name, value); }
    byte getByte(String name) { return (byte) get(name, 1); }
    void setByte(String name, byte value) { setObject(name, value); }
    short getShort(String name) { return (short) get(name, 2); }
    void setShort(String name, short value) { setObject(name, value); }
    int getInt(String name) { return (int) get(name, 3); }
    void setInt(String name, int value) { setObject(name, value); }
    long getLong(String name) { return (long) get(name, 4); }
    void setLong(String name, long value) { setObject(name, value); }
    float getFloat(String name) { return (float) get(name, 5); }
    void setFloat(String name, float value) { setObject(name, value); }
    double getDouble(String name) { return (double) get(name, 6); }
    void setDouble(String name, double value) { setObject(name, value); }
    String getString(String name) { return (String) get(name, 7); }
    void setString(String name, String value) { setObject(name, value); }
    byte[] getBytes(String name) { return (byte[]) get(name, 8); }
    void setBytes(String name, byte[] value) { setObject(name, value); }
    boolean itemExists(String name) { return Arrays.asList(Letter.entryNames(letter)).contains(name); }
    Enumeration<String> getMapNames() { return Collections.enumeration(inHashOrder(Letter.entryNames(letter))); }
    Object $body() { return getContentMap(); }
    String toString() { return super.toString() + " ActiveMQMapMessage{ theTable = " + $body() + " }"; }

    void setObject(String name, Object value) {
        checkWritable();
        Vm.require(name != null && !name.isEmpty(), "The name of the property cannot be null or empty.");
        Letter.setEntry(letter, name, Letter.encode(value));
    }

    Map<String, Object> getContentMap() {
        Map<String, Object> map = new HashMap<>();
        for (String name : Letter.entryNames(letter)) map.put(name, getObject(name));
        return map;
    }
}

@javax.jms.BytesMessage
class ActiveMQBytesMessage extends ActiveMQMessage {
    // A character for each byte.
    StringBuilder bytes = new StringBuilder();
    int at;

    void $pack() { Letter.setBody(letter, "8" + bytes); }
    void $unpack(String body) { bytes.append(body.substring(1)); }
    Object $body() { return Letter.bytes("" + bytes); }
    void clearBody() { super.clearBody(); bytes.setLength(at = 0); }
    void reset() { readOnlyBody = true; at = 0; }
    long getBodyLength() { checkReadable(); return bytes.length; }
    void writeBoolean(boolean value) { write(value ? 1 : 0, 1); }
    void writeByte(byte value) { write(value, 1); }
    void writeShort(short value) { write(value, 2); }
    void writeChar(char value) { write(value, 2); }
    void writeInt(int value) { write(value, 4); }
    void writeLong(long value) { write(value, 8); }
    void writeFloat(float value) { write(Float.floatToIntBits(value), 4); }
    void writeDouble(double value) { write(Double.doubleToLongBits(value), 8); }
    void writeUTF(String text) { write(text.getBytes().length, 2); writeBytes(text.getBytes()); }
    void writeBytes(byte[] value) { writeBytes(value, 0, value.length); }
    void writeBytes(byte[] value, int start, int count) { checkWritable(); bytes.append(String.fromUnits(value, start, count, 255)); }
    boolean readBoolean() { return read(1) != 0; }
    byte readByte() { return (byte) read(1); }
    int readUnsignedByte() { return (int) read(1); }
    short readShort() { return (short) read(2); }
    int readUnsignedShort() { return (int) read(2); }
    char readChar() { return (char) read(2); }
    int readInt() { return (int) read(4); }
    long readLong() { return read(8); }
    float readFloat() { return Float.intBitsToFloat(readInt()); }
    double readDouble() { return Double.longBitsToDouble(read(8)); }
    String readUTF() { byte[] text = new byte[readUnsignedShort()]; readBytes(text); return new String(text); }
    int readBytes(byte[] into) { return readBytes(into, into.length); }

    int readBytes(byte[] into, int most) {
        int count = Math.min(most, (int) getBodyLength() - at);
        for (int i = 0; i < count; i++) into[i] = (byte) bytes.chars[at++];
        return count == 0 ? -1 : count;
    }

    private void write(long value, int size) {
        checkWritable();
        while (size > 0) bytes.append((char) (value >> --size * 8 & 255));
    }

    private long read(int size) {
        if (at + size > getBodyLength()) throw new MessageEOFException("java.io.EOFException");
        long value = 0;
        while (size-- > 0) value = value << 8 | bytes.chars[at++];
        return value;
    }
}

@javax.jms.ObjectMessage
class ActiveMQObjectMessage extends ActiveMQMessage {
    String serialized = new Serializer().item("null").out.toString();
    Serializable object;

    void $pack() { packText(OBJECT_MARKER, serialized); }
    void $unpack(String body) { serialized = unpackText(OBJECT_MARKER, body); }
    Object $body() { return getObject(); }
    void clearBody() { super.clearBody(); setObject(null); }

    void setObject(Serializable object) {
        checkWritable();
        try {
            serialized = new Serializer().write(this.object = object).out.toString();
        } catch (IOException failure) {
            throw new RuntimeException(failure.getMessage(), failure);
        }
    }

    Serializable getObject() {
        try {
            var reader = new Deserializer(serialized, connection == null || connection.trustsAll ? null : connection.trustedPackages);
            return object == null ? object = (Serializable) reader.read(reader.item()) : object;
        } catch (ClassNotFoundException failure) {
            throw new JMSException("Failed to build body from content. Serializable class not available to broker. Reason: " + failure)
                .because(failure);
        }
    }
}

@javax.jms.StreamMessage
class ActiveMQStreamMessage extends ActiveMQMessage {
    Serializer writer = new Serializer();
    Deserializer reader;

    void $pack() { packText(STREAM_MARKER, "" + writer.out); }
    void $unpack(String body) { writer.out.append(unpackText(STREAM_MARKER, body)); reset(); }
    void clearBody() { super.clearBody(); writer = new Serializer(); }
    void reset() { readOnlyBody = true; reader = new Deserializer("" + writer.out, null); }
    Object readObject() { return read(-1); }
    void writeObject(Object value) { checkWritable(); writer.item(Letter.encode(value)); }
    char readChar() { return readString().charAt(0); }
    void writeChar(char value) { writeObject(value); }
    void writeBytes(byte[] value) { writeObject(value); }
    boolean readBoolean() { return (boolean) read(0); }
    void writeBoolean(boolean value) { writeObject(value); }
    byte readByte() { return (byte) read(1); }
    void writeByte(byte value) { writeObject(value); }
    short readShort() { return (short) read(2); }
    void writeShort(short value) { writeObject(value); }
    int readInt() { return (int) read(3); }
    void writeInt(int value) { writeObject(value); }
    long readLong() { return (long) read(4); }
    void writeLong(long value) { writeObject(value); }
    float readFloat() { return (float) read(5); }
    void writeFloat(float value) { writeObject(value); }
    double readDouble() { return (double) read(6); }
    void writeDouble(double value) { writeObject(value); }
    String readString() { return (String) read(7); }
    void writeString(String value) { writeObject(value); }

    int readBytes(byte[] into) {
        byte[] item = (byte[]) read(8);
        if (item.length >= into.length) Vm.unsupported("StreamMessage.readBytes into an array that it fills");
        System.arraycopy(item, 0, into, 0, item.length);
        return item.length;
    }

    // An item converts as a map's entry does, and stays to be read again if it cannot.
    private Object read(int type) {
        checkReadable();
        int start = reader.at;
        if (start == reader.text.length()) throw new MessageEOFException("reached end of data");
        MapMessage converter = new MapMessage();
        Letter.setEntry(converter.letter, "item", reader.item());
        int end = reader.at;
        reader.at = start;
        Object value = converter.get("item", type);
        reader.at = end;
        return value;
    }
}
