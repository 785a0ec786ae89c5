package noughts_check;

import java.io.*;
import java.lang.management.ManagementFactory;
import java.lang.reflect.*;
import java.math.BigInteger;
import java.util.*;

/** Calls a Java solution. remote.py describes what it reads and writes. Java 8 can compile it. */
public final class Driver implements Runnable {
    static final int NEW = 0, CALL = 1, COUNT = 2, ALLOCATE = 3, TIME = 4, PREPARE = 5, WEIGH = 6, INSPECT = 7;
    static final int SHORTEST_LINE = 12;

    /** The counters that counting.py adds to the user's code. */
    public static long steps, items;

    public static <T> T whole(T value) {
        sized(lengthOf(value));
        return value;
    }

    public static <T> T scanned(String method, T value) {
        boolean isLookUp = value instanceof Set && method.matches("contains|containsAll|removeAll");
        return isLookUp ? value : whole(value);
    }

    public static int sized(int length) {
        items += length >= SHORTEST_LINE ? length : 0;
        return length;
    }

    static int lengthOf(Object value) {
        if (value instanceof Collection) return ((Collection<?>) value).size();
        if (value instanceof Map) return ((Map<?, ?>) value).size();
        if (value instanceof CharSequence) return ((CharSequence) value).length();
        return value != null && value.getClass().isArray() ? Array.getLength(value) : 0;
    }

    static final PrintStream replies = new PrintStream(new FileOutputStream(FileDescriptor.out));
    static final StringBuffer results = new StringBuffer();
    static String[] options;
    static Thread player;
    static volatile long callNumber;
    static volatile boolean isInCall;

    final InputStream requests = new BufferedInputStream(new FileInputStream(FileDescriptor.in));
    Class<?> solution;
    Method method;
    Type[] parameterTypes;
    final Object[] objects = new Object[2];

    /** The arguments are the class, its method, how many parameters each takes, and the limits. */
    public static void main(String[] arguments) throws InterruptedException {
        options = arguments;
        PrintStream nowhere = new PrintStream(new OutputStream() {
            public void write(int data) {}
            public void write(byte[] data, int from, int length) {}
        });
        System.setOut(nowhere);
        System.setErr(nowhere);
        System.setIn(new InputStream() {
            public int read() { throw new Error("waits for input, but nobody is there to type"); }
        });
        Runtime.getRuntime().addShutdownHook(new Thread() {
            public void run() { end("\"error\":\"calls System.exit() instead of returning\""); }
        });
        player = new Thread(null, new Driver(), "solution", 8 << 20);
        player.start();
        watch(Double.parseDouble(options[4]), Double.parseDouble(options[5]));
    }

    static void watch(double cpuSeconds, double waitSeconds) throws InterruptedException {
        long seen = -1, cpuAtFirst = 0;
        for (int tenths = 0; player.isAlive(); tenths++) {
            Thread.sleep(100);
            if (!isInCall || callNumber != seen) {
                if (callNumber != seen && seen >= 0) say("\"alive\":true");
                seen = callNumber;
                tenths = 0;
                continue;
            }
            long cpu = ManagementFactory.getThreadMXBean().getThreadCpuTime(player.getId());
            if (tenths == 1) cpuAtFirst = cpu;
            if (cpu - cpuAtFirst > cpuSeconds * 1e9) end("\"stop\":\"loop\"");
            if (tenths > waitSeconds * 10) end("\"stop\":\"wait\"");
        }
        Runtime.getRuntime().halt(1);
    }

    static void end(String why) {
        sayFailure(why.concat(",\"ends\":true"), player.getStackTrace());
        Runtime.getRuntime().halt(1);
    }

    static void say(CharSequence fields) {
        replies.print(new StringBuilder("{").append(fields).append("}\n").toString());
        replies.flush();
    }

    static void sayFailure(String why, StackTraceElement[] stack) {
        StringJoiner places = new StringJoiner(",");
        for (int index = Math.min(stack.length, 50) - 1; index >= 0; index--) {
            StackTraceElement at = stack[index];
            String name = at.getMethodName().replaceAll("^lambda\\$|\\$\\d+$", "");
            places.add(String.format(Locale.ROOT, "[%s,%d,%s]", json(at.getFileName()),
                at.getLineNumber(), json(name.equals("<init>") ? "the constructor" : name)));
        }
        say("\"results\":[" + results + "]," + why + ",\"places\":[" + places + "]");
    }

    static void sayError(Throwable error) {
        while (error.getCause() != null && (error instanceof InvocationTargetException
                || error instanceof ExceptionInInitializerError)) error = error.getCause();
        String name = error.getClass().getSimpleName(), message = error.getMessage();
        if (error instanceof StackOverflowError) message = "endless recursion?";
        if (message != null) name = name.equals("Error") ? message : name + ": " + message;
        boolean isMemory = error instanceof OutOfMemoryError;
        sayFailure(isMemory ? "\"stop\":\"memory\",\"ends\":true" : "\"error\":" + json(name),
            error.getStackTrace());
    }

    static String json(Object value) {
        if (value == null || value instanceof Integer || value instanceof Long
                || value instanceof Short || value instanceof Byte || value instanceof Boolean) {
            return String.valueOf(value);
        }
        StringBuilder text = new StringBuilder("\"");
        for (char each : value.toString().toCharArray()) {
            if (each >= ' ' && each <= '~' && each != '"' && each != '\\') text.append(each);
            else text.append(String.format("\\u%04x", (int) each));
        }
        text.append('"');
        boolean isText = value instanceof String || value instanceof Character;
        return isText ? text.toString() : "{\"repr\":" + text + "}";
    }

    public void run() {
        try {
            startCall();
            boolean fits = findSolution();
            isInCall = false;
            say(fits ? "\"ready\":true" : "\"misfit\":\"no such constructor and method\"");
            while (true) {
                // All of a request is read first, or both ends could be left waiting to write.
                int[][][] scripts = new int[readNumber()][][];
                for (int at = 0; at < scripts.length; at++) scripts[at] = readScript();
                for (int[][] script : scripts) perform(script);
            }
        } catch (Throwable error) {
            sayError(error);
        }
    }

    /** Asks the class what it can do. Of its overloads, the one that takes plain values is meant. */
    boolean findSolution() throws ReflectiveOperationException {
        solution = Class.forName(options[0]);
        List<Method> methods = new ArrayList<>(Arrays.asList(solution.getMethods()));
        for (Class<?> owner = solution; owner != null; owner = owner.getSuperclass()) {
            methods.addAll(Arrays.asList(owner.getDeclaredMethods()));
        }
        for (Method each : methods) {
            boolean fits = each.getName().equals(options[1])
                && each.getParameterCount() == Integer.parseInt(options[3]);
            if (fits && (method == null || plainParameters(each) > plainParameters(method))) method = each;
        }
        if (method == null || plainParameters(method) < method.getParameterCount()) return false;
        method.setAccessible(true);
        parameterTypes = method.getGenericParameterTypes();
        int count = Integer.parseInt(options[2]) + (isInner(solution) ? 1 : 0);
        for (Constructor<?> each : solution.getDeclaredConstructors()) {
            if (each.getParameterCount() == count) return true;
        }
        return false;
    }

    static int plainParameters(Method method) {
        int count = 0;
        for (Class<?> type : method.getParameterTypes()) {
            if (type.getClassLoader() == null) count += type == int.class || type.isArray() ? 2 : 1;
            else count -= 2;
        }
        return count;
    }

    static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }

    static void startCall() {
        callNumber++;
        isInCall = true;
    }

    int readNumber() throws IOException {
        int number = 0, digit = requests.read();
        if (digit == '-') return -readNumber();
        for (; digit >= '0' || digit < 0; digit = requests.read()) {
            if (digit < 0) Runtime.getRuntime().halt(0);
            number = 10 * number + digit - '0';
        }
        return number;
    }

    /** Each step is its action, its slot, and then its arguments. */
    int[][] readScript() throws IOException {
        int[][] script = new int[readNumber()][];
        for (int index = 0; index < script.length; index++) {
            int[] head = {readNumber(), readNumber()}, step = Arrays.copyOf(head, 2 + readNumber());
            for (int at = 2; at < step.length; at++) step[at] = readNumber();
            script[index] = step;
        }
        return script;
    }

    /** An inner class is given a new object of the class around it. */
    static Object create(Class<?> type, int[] numbers) throws ReflectiveOperationException {
        List<Object> arguments = new ArrayList<>();
        if (isInner(type)) {
            arguments.add(createOuter(type.getEnclosingClass()));
        }
        int first = arguments.size();
        for (int number : numbers) arguments.add(number);
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            try {
                Class<?>[] types = constructor.getParameterTypes();
                Object[] values = arguments.toArray();
                if (types.length != values.length) continue;
                for (int at = first; at < values.length; at++) values[at] = asType(types[at], numbers[at - first]);
                constructor.setAccessible(true);
                return constructor.newInstance(values);
            } catch (IllegalArgumentException otherParameters) {
                continue;
            }
        }
        throw new NoSuchMethodException("no constructor takes " + numbers.length + " int values");
    }

    static Object createOuter(Class<?> type) throws ReflectiveOperationException {
        try {
            return create(type, new int[0]);
        } catch (NoSuchMethodException needsArguments) {
            return create(type, new int[] {3});
        }
    }

    static Object asType(Type type, int number) {
        if (type == char.class) return (char) number;
        if (type == byte.class || type == Byte.class) return (byte) number;
        if (type == short.class || type == Short.class) return (short) number;
        return type == Long.class ? (Object) (long) number : (Object) number;
    }

    /** Reads a value of whichever type the method declares. */
    static Object decode(Type type, PrimitiveIterator.OfInt numbers) {
        int number = numbers.nextInt();
        if (type == String.class) {
            char[] text = new char[number];
            for (int index = 0; index < number; index++) text[index] = (char) numbers.nextInt();
            return new String(text);
        }
        if (type instanceof ParameterizedType) {
            Type element = ((ParameterizedType) type).getActualTypeArguments()[0];
            List<Object> list = new ArrayList<>();
            while (list.size() < number) list.add(decode(element, numbers));
            return list;
        }
        Class<?> element = type instanceof Class ? ((Class<?>) type).getComponentType() : null;
        if (element == null) return asType(type, number);
        Object array = Array.newInstance(element, number);
        for (int index = 0; index < number; index++) Array.set(array, index, decode(element, numbers));
        return array;
    }

    void perform(int[][] script) {
        results.setLength(0);
        try {
            for (int[] step : script) {
                String result = perform(step[0], step[1], Arrays.copyOfRange(step, 2, step.length));
                results.append(results.length() > 0 ? "," : "").append(result);
            }
            say("\"results\":[" + results + "]");
        } catch (Throwable error) {
            sayError(error);
        }
        Arrays.fill(objects, null);
        isInCall = false;
    }

    String perform(int action, int slot, int[] numbers) throws ReflectiveOperationException {
        startCall();
        if (action == NEW) objects[slot] = create(solution, numbers);
        if (action == NEW) return "null";
        if (action == INSPECT) return inspect(objects[slot]);
        if (action >= PREPARE) return weigh(objects[slot], action == PREPARE);
        PrimitiveIterator.OfInt unread = Arrays.stream(numbers).iterator();
        Object[] values = new Object[parameterTypes.length];
        for (int at = 0; at < values.length; at++) values[at] = decode(parameterTypes[at], unread);
        if (action == CALL) return json(method.invoke(objects[slot], values));
        steps = items = 0;
        long bytes = action == ALLOCATE ? allocated() : 0, began = System.nanoTime();
        method.invoke(objects[slot], values);
        long nanoseconds = System.nanoTime() - began;
        bytes = action == ALLOCATE ? allocated() - bytes : 0;
        return Arrays.toString(new long[] {steps, items, bytes, nanoseconds});
    }

    static long allocated() {
        Object threads = ManagementFactory.getThreadMXBean();
        return ((com.sun.management.ThreadMXBean) threads).getThreadAllocatedBytes(player.getId());
    }

    static List<Field> fieldsOf(Object object) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> type = object.getClass(); type.getClassLoader() == Driver.class.getClassLoader(); ) {
            for (Field field : type.getDeclaredFields()) {
                field.setAccessible(true);
                if (!Modifier.isStatic(field.getModifiers())) fields.add(field);
            }
            type = type.getSuperclass();
        }
        return fields;
    }

    /** Looks in a new object for one array in two places. */
    static String inspect(Object object) throws IllegalAccessException {
        Map<Object, String> names = new IdentityHashMap<>();
        for (Field field : fieldsOf(object)) {
            Object value = field.get(object);
            if (lengthOf(value) == 0 || value instanceof String) continue;
            String name = field.getName(), other = names.put(value, name);
            Object[] rows = value instanceof List ? ((List<?>) value).toArray()
                : value instanceof Object[] ? (Object[]) value : new Object[0];
            if (other != null) {
                return json(other + " and " + name + " are the same object, so they change together");
            }
            if (rows.length > 1 && rows[0] == rows[1] && lengthOf(rows[0]) > 0 && !(rows[0] instanceof String)) {
                return json("every item of " + name + " is the same object");
            }
        }
        return "null";
    }

    /** Has a sorted collection count its comparisons, which are what grows as log n. */
    @SuppressWarnings("unchecked")
    static void countComparisons(Object item) {
        try {
            if (!(item instanceof SortedMap || item instanceof SortedSet || item instanceof Queue)) return;
            Field inner = opened(item, "m"), field = opened(item, "comparator");
            if (inner != null) countComparisons(inner.get(item)); // A set keeps its items in a map.
            if (field == null) return;
            Comparator<Object> own = (Comparator<Object>) field.get(item);
            // A skip list's are a matter of chance, so each search is charged their usual number.
            boolean isRandom = item instanceof java.util.concurrent.ConcurrentMap;
            int usual = 2 * BigInteger.valueOf(lengthOf(item)).bitLength();
            Object[] sought = {null};
            field.set(item, (Comparator<Object>) (one, other) -> {
                steps += !isRandom ? 1 : one == sought[0] ? 0 : usual;
                sought[0] = one;
                return own == null ? ((Comparable<Object>) one).compareTo(other) : own.compare(one, other);
            });
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException("this JDK hides how it compares", error);
        }
    }

    /** Returns the field of this name that one of the JDK's own classes gives an object, if any. */
    static Field opened(Object item, String name) {
        for (Class<?> type = item.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (type.getClassLoader() != null || !field.getName().equals(name)) continue;
                field.setAccessible(true);
                return field;
            }
        }
        return null;
    }

    /** Adds up the data reachable from an object, leaving out spare capacity. */
    static String weigh(Object root, boolean countsComparisons) throws IllegalAccessException {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<Object, Boolean>());
        List<Object> pending = new ArrayList<>(Collections.singleton(root));
        long bytes = 0, rows = 0, cols = 0;
        while (!pending.isEmpty()) {
            Object item = pending.remove(pending.size() - 1);
            if (item == null || !seen.add(item)) continue;
            if (countsComparisons) countComparisons(item);
            int length = lengthOf(item), before = pending.size();
            bytes += (long) length * (item instanceof Map ? 16 : 8);
            if (item instanceof BitSet) bytes += ((BitSet) item).length() / 8;
            if (item instanceof BigInteger) bytes += ((BigInteger) item).bitLength() / 8;
            if (item instanceof Object[]) pending.addAll(Arrays.asList((Object[]) item));
            if (item instanceof Collection) pending.addAll((Collection<?>) item);
            int width = pending.size() > before ? lengthOf(pending.get(before)) : 0;
            if (Math.min(length, width) > Math.min(rows, cols)) {
                rows = length;
                cols = width;
            }
            if (item instanceof Map) {
                pending.addAll(((Map<?, ?>) item).keySet());
                pending.addAll(((Map<?, ?>) item).values());
            }
            for (Field field : fieldsOf(item)) {
                bytes += 8;
                pending.add(field.get(item));
            }
        }
        return Arrays.toString(new long[] {bytes, rows, cols});
    }
}
