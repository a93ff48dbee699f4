package knightpath;

import java.io.*;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.*;

/** Calls a Java solution. The main thread only reports on the thread that does the work. */
public class Harness implements Runnable {
    static final String FILE = "Submitted.java";
    static final int TICK_MILLISECONDS = 50;
    static final int MAX_PATH = 5000;
    static final int MAX_TEXT = 300;
    static final List<String> NUMBERS = Arrays.asList(
            "rows", "cols", "source_row", "source_col", "destination_row", "destination_col");
    // The codes of the grid's two characters, or null where it holds numbers.
    static final Integer OPEN = Integer.getInteger("open");
    static final Integer BARRIER = Integer.getInteger("barrier");
    static final long BYTES = 32L << 20;  // that a call may allocate, in the mode "count"
    static final long BYTES_A_SQUARE = 16 << 10;
    static final long STACK = 64L << 20;
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    final InputStream requests = System.in;
    final PrintStream replies = System.out;
    final String[] job; // the folder of classes, the class, the method, then the words of the call
    final long watcher = Thread.currentThread().getId();
    Method method;
    String ticking;  // "load" or "tick" during a call, and otherwise null
    String number = "0";  // of the call under way
    long started;  // in nanoseconds of clock()
    long slept;
    volatile long lastByte = Long.MAX_VALUE;  // that the call under way may allocate

    Harness(String[] job) {
        this.job = job;
    }

    public static void main(String[] job) throws Exception {
        Harness harness = new Harness(job);
        PrintStream nowhere = new PrintStream(new ByteArrayOutputStream()) {
            @Override public void write(byte[] bytes, int from, int count) {}
            @Override public void write(int oneByte) {}
            @Override public void print(String text) {}
            @Override public void println(String text) {}
            @Override public void println(Object value) {}
        };
        System.setOut(nowhere);
        System.setErr(nowhere);
        System.setIn(new ByteArrayInputStream(new byte[0]));
        harness.send("ready", 0, "");
        Thread worker = new Thread(null, harness, "solution", STACK);
        worker.start();
        while (worker.isAlive()) {
            worker.join(TICK_MILLISECONDS);
            try {
                harness.tick(worker);
            } catch (OutOfMemoryError full) {
                continue; // the worker is about to meet the same, and will report it
            }
        }
        Runtime.getRuntime().halt(0);
    }

    /** The collector and the compiler are not among these threads, so their time is left out. */
    long clock() {
        long sum = slept;
        for (long id : THREADS.getAllThreadIds()) {
            if (id != watcher) sum += Math.max(THREADS.getThreadCpuTime(id), 0);
        }
        return sum;
    }

    synchronized void tick(Thread worker) {
        if (ticking == null) return;
        if (hasSpentItsBytes(worker)) {
            send("memory", 0, "");
            return;
        }
        if (worker.getState() == Thread.State.TIMED_WAITING) slept += TICK_MILLISECONDS * 1000000L;
        send(ticking, lineOf(worker.getStackTrace()), "");
    }

    /** Returns all that a thread has ever allocated, or 0 if this Java can't tell. */
    static long bytesAllocated(Thread thread) {
        if (!(THREADS instanceof com.sun.management.ThreadMXBean)) return 0;
        return ((com.sun.management.ThreadMXBean) THREADS).getThreadAllocatedBytes(thread.getId());
    }

    /** A runaway queue would keep the collector busy for many seconds that the clock leaves out. */
    boolean hasSpentItsBytes(Thread worker) {
        return bytesAllocated(worker) > lastByte;
    }

    synchronized void begin(String kind, String call) {
        ticking = kind;
        number = call;
        started = clock();
    }

    synchronized void end(String kind, int line, String text) {
        send(kind, line, text);
        ticking = null;
    }

    synchronized void send(String kind, int line, String text) {
        long micros = Math.max(clock() - started, 0) / 1000;
        String fraction = Long.toString(1000000 + micros % 1000000).substring(1);
        String brief = text.replace('\n', ' ');
        if (!kind.equals("path") && brief.length() > MAX_TEXT) brief = brief.substring(0, MAX_TEXT);
        StringBuilder message = new StringBuilder("\n\036knight-path ").append(kind);
        message.append(' ').append(number).append(' ').append(micros / 1000000).append('.');
        message.append(fraction).append(' ').append(line).append(' ').append(brief).append('\n');
        byte[] bytes = message.toString().getBytes(java.nio.charset.StandardCharsets.UTF_8);
        replies.write(bytes, 0, bytes.length);
        if (replies.checkError()) Runtime.getRuntime().halt(1); // nobody is listening any more
    }

    @Override
    public void run() {
        BufferedReader lines = new BufferedReader(new InputStreamReader(requests));
        try {
            for (String line; (line = lines.readLine()) != null; ) serve(line.split(" "));
        } catch (IOException closed) {
            return;
        }
    }

    void serve(String[] words) {
        try {
            lastByte = Long.MAX_VALUE;
            begin("load", words[0]);
            if (method == null || words[2].equals("1")) load();
            Object[] arguments = arguments(words);
            boolean isStatic = Modifier.isStatic(method.getModifiers());
            Object owner = isStatic ? null : create(method.getDeclaringClass());
            begin("tick", words[0]);
            if (words[3].equals("count")) {
                lastByte = bytesAllocated(Thread.currentThread()) + BYTES + BYTES_A_SQUARE * words[11].length();
            }
            if (words[3].equals("print")) System.setOut(replies);
            Object answer = method.invoke(owner, arguments);
            if (hasSpentItsBytes(Thread.currentThread())) end("spent", 0, "");
            else reportAnswer(unwrapped(answer));
        } catch (IllegalArgumentException | ClassCastException misfit) {
            end("broken", 0, "The types of your function's arguments or result don't "
                    + "match what the problem needs");
        } catch (Throwable thrown) {
            reportError(thrown);
        }
    }

    void reportAnswer(Object answer) throws Exception {
        boolean isNumber = method.getReturnType().isPrimitive() || answer instanceof Number;
        if (isNumber || answer == null || answer instanceof String) {
            end("answer", 0, String.valueOf(answer));
        } else {
            end("path", 0, path(answer));
        }
    }

    /** What the solution throws reaches us wrapped in an error of reflection or of loading. */
    void reportError(Throwable error) {
        while (error.getCause() != null
                && (error instanceof InvocationTargetException || error instanceof LinkageError)) {
            error = error.getCause();
        }
        String kind = "raised";
        if (error instanceof OutOfMemoryError) kind = "memory";
        if (error instanceof StackOverflowError) kind = "deep";
        if (error instanceof ReflectiveOperationException) kind = "broken";
        end(kind, lineOf(error.getStackTrace()), error.toString().replace("java.lang.", ""));
    }

    /** Uses a new loader, so that static fields start afresh. */
    void load() throws Exception {
        URL[] folder = {new File(job[0]).toURI().toURL()};
        ClassLoader loader = new URLClassLoader(folder, Harness.class.getClassLoader().getParent());
        for (Method each : Class.forName(job[1], true, loader).getDeclaredMethods()) {
            if (each.getName().equals(job[2]) && each.getParameterCount() == job.length - 3) {
                method = each;
            }
        }
        if (method == null) throw new NoSuchMethodException(job[2]);
        method.setAccessible(true);
    }

    Object[] arguments(String[] words) throws Exception {
        int[] n = new int[6]; // rows, cols, and the two squares
        for (int i = 0; i < n.length; i++) n[i] = Integer.parseInt(words[5 + i]);
        Class<?>[] types = method.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            String word = job[3 + i].equals("size") ? "rows" : job[3 + i];
            if (word.equals("source")) arguments[i] = square(types[i], n[2], n[3]);
            else if (word.equals("destination")) arguments[i] = square(types[i], n[4], n[5]);
            else if (!word.equals("grid")) arguments[i] = n[NUMBERS.indexOf(word)];
            else arguments[i] = grid(method.getGenericParameterTypes()[i], n[0], n[1], words[11]);
        }
        return arguments;
    }

    /** An empty Optional is the same as null. */
    static Object unwrapped(Object answer) {
        if (answer instanceof Optional) return ((Optional<?>) answer).orElse(null);
        if (!(answer instanceof OptionalInt)) return answer;
        OptionalInt number = (OptionalInt) answer;
        return number.isPresent() ? (Object) number.getAsInt() : null;
    }

    /** Lists the row and col of each square. */
    static String path(Object answer) throws Exception {
        StringBuilder text = new StringBuilder();
        List<Object> squares = parts(answer);
        for (Object square : squares.subList(0, Math.min(squares.size(), MAX_PATH))) {
            List<Object> pair = square == null ? new ArrayList<>() : parts(square);
            if (pair.size() < 2) return "?";
            text.append(pair.get(0)).append(' ').append(pair.get(1)).append(' ');
        }
        return text.toString();
    }

    /** Returns the items of an array or a collection, or else the fields of an object. */
    static List<Object> parts(Object whole) throws Exception {
        List<Object> parts = new ArrayList<>();
        if (whole instanceof Collection) {
            parts.addAll((Collection<?>) whole);
        } else if (whole instanceof Map.Entry) {
            Collections.addAll(parts, ((Map.Entry<?, ?>) whole).getKey(), ((Map.Entry<?, ?>) whole).getValue());
        } else if (whole.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(whole); i++) parts.add(Array.get(whole, i));
        } else if (!(whole instanceof Number || whole instanceof String)) {
            for (Field field : whole.getClass().getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers())) continue;
                field.setAccessible(true);
                parts.add(field.get(whole));
            }
        }
        return parts;
    }

    /** A grid is an array or a list of rows, and a row an array, a list or a String. */
    static Object grid(Type type, int rows, int cols, String cells) {
        List<Object> made = new ArrayList<>();
        for (int start = 0; start < rows * cols; start += cols) {
            made.add(row(itemType(type), cells.substring(start, start + cols)));
        }
        return collect(type, made);
    }

    static Object row(Type type, String cells) {
        if (type == String.class && OPEN != null) {
            StringBuilder text = new StringBuilder();
            for (char digit : cells.toCharArray()) text.append(cell(char.class, digit));
            return text.toString();
        }
        Type cellType = itemType(type);
        List<Object> made = new ArrayList<>();
        for (char digit : cells.toCharArray()) made.add(cell(cellType, digit));
        return collect(type, made);
    }

    static Object cell(Type type, char digit) {
        if (OPEN != null) {
            char character = (char) (int) (digit == '0' ? OPEN : BARRIER);
            return type == String.class ? (Object) String.valueOf(character) : (Object) character;
        }
        if (type == boolean.class || type == Boolean.class) return digit == '1';
        return digit - '0';
    }

    static Type itemType(Type type) {
        if (type instanceof ParameterizedType) return ((ParameterizedType) type).getActualTypeArguments()[0];
        if (type instanceof WildcardType) return itemType(((WildcardType) type).getUpperBounds()[0]);
        if (type instanceof Class && ((Class<?>) type).isArray()) return ((Class<?>) type).getComponentType();
        if (type == List.class || type == ArrayList.class || type == Object.class) return Object.class;
        throw new IllegalArgumentException();
    }

    static Object collect(Type type, List<Object> items) {
        if (!(type instanceof Class && ((Class<?>) type).isArray())) return items;
        Object array = Array.newInstance(((Class<?>) type).getComponentType(), items.size());
        for (int i = 0; i < items.size(); i++) Array.set(array, i, items.get(i));
        return array;
    }

    static Object square(Class<?> type, int row, int col) throws Exception {
        if (type == int[].class) return new int[] {row, col};
        if (type.isAssignableFrom(ArrayList.class)) return new ArrayList<>(Arrays.asList(row, col));
        return create(type, row, col);
    }

    /** An inner class wants an object of its outer class first. Further numbers are zero. */
    static Object create(Class<?> type, Object... given) throws Exception {
        List<Object> arguments = new ArrayList<>(Arrays.asList(given));
        if (type.isMemberClass() && !Modifier.isStatic(type.getModifiers())) {
            arguments.add(0, create(type.getEnclosingClass()));
        }
        for (int extra = 0; extra < 3; extra++, arguments.add(0)) {
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                if (constructor.getParameterCount() != arguments.size()) continue;
                try {
                    constructor.setAccessible(true);
                    return constructor.newInstance(arguments.toArray());
                } catch (IllegalArgumentException otherTypes) {
                    continue;
                }
            }
        }
        throw new InstantiationException("no constructor of " + type.getName() + " fits");
    }

    static int lineOf(StackTraceElement[] frames) {
        for (StackTraceElement frame : frames) {
            if (FILE.equals(frame.getFileName())) return Math.max(frame.getLineNumber(), 0);
        }
        return 0;
    }
}
