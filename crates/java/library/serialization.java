package glassmq;

// An object graph as text, so that another program can read it. Every item is its length, a colon and its text.
// Stored messages hold this format, so a change needs a new version in the message's marker.
class Serializer {
    StringBuilder out = new StringBuilder();
    Map<Integer, Integer> numbers = new HashMap<>();

    Serializer item(Object value) {
        out.append(("" + value).length() + ":" + value);
        return this;
    }

    Serializer write(Object object) {
        if (object == null) return item("null");
        if (object instanceof String) return item("string").item(object);
        Integer earlier = numbers.get(Vm.address(object));
        if (earlier != null) return item("same").item(earlier);
        Class type = object.getClass();
        if (object instanceof Enum constant) return item("enum").item(type.getName()).item(constant.name);
        if (!(object instanceof Serializable)) throw new NotSerializableException(type.getName());
        numbers.put(Vm.address(object), numbers.size());
        item("object").item(type.getName()).item(Vm.size(object));
        for (int slot = 0; slot < Vm.size(object); slot++) {
            String field = type.isArray() ? "" : Vm.fieldName(object, slot);
            item(field == null ? "-" : field);
            if (field != null && Vm.holdsNumber(object, slot)) item("number").item(Vm.bits(object, slot));
            else write(field == null ? null : Vm.object(object, slot));
        }
        return this;
    }
}

class Deserializer {
    String text;
    int at;
    // Null if all are trusted.
    List<String> trustedPackages;
    List<Object> objects = new ArrayList<>();

    Deserializer(String text, List<String> trustedPackages) { this.text = text; this.trustedPackages = trustedPackages; }

    String item() {
        int colon = text.indexOf(':', at);
        at = colon + 1 + Integer.parseInt(text.substring(at, colon));
        return text.substring(colon + 1, at);
    }

    Object read(String kind) {
        return switch (kind) {
            case "string" -> item();
            case "same" -> objects.get(Integer.parseInt(item()));
            case "enum" -> Enum.valueOf(type(item()), item());
            case "object" -> object(type(item()), Integer.parseInt(item()));
            default -> null;
        };
    }

    Class type(String name) {
        int id = Vm.findClass(name);
        if (id < 0) throw new ClassNotFoundException(name);
        Class type = Class.of(id);
        boolean trusted = trustedPackages == null || type.isArray();
        if (!trusted) for (String each : trustedPackages) trusted |= each.equals("*") || name.startsWith(each + ".");
        if (!trusted) {
            throw new ClassNotFoundException("Forbidden " + type + "! This class is not trusted to be serialized as ObjectMessage payload."
                + " Please take a look at http://activemq.apache.org/objectmessage.html for more information on how to configure trusted classes.");
        }
        Vm.initialize(id);
        return type;
    }

    Object object(Class type, int size) {
        Object made = type.isArray() ? Vm.newArray(type.id, size) : Vm.allocate(type.id);
        objects.add(made);
        for (int i = 0; i < size; i++) {
            String field = item(), kind = item();
            int slot = type.isArray() ? i : slot(made, field, i);
            long bits = kind.equals("number") ? Long.parseLong(item()) : 0;
            Object value = read(kind);
            if (slot < 0) continue;
            if (Vm.holdsNumber(made, slot)) Vm.setBits(made, slot, bits); else Vm.setObject(made, slot, value);
        }
        return made;
    }

    int slot(Object object, String field, int likely) {
        if (field.equals(Vm.fieldName(object, likely))) return likely;
        for (int slot = 0; slot < Vm.size(object); slot++) if (field.equals(Vm.fieldName(object, slot))) return slot;
        return -1;
    }
}
