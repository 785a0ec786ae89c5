package noughts_check;

import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.security.*;
import java.util.*;

/** Plays game after game in one JVM, each with classes of its own. The signals are terminal.py's. */
public final class Launcher implements Runnable {
    private static final byte AGAIN = 0x1e;
    private static final InputStream KEYS = new FileInputStream(FileDescriptor.in);
    private static final OutputStream SCREEN = new FileOutputStream(FileDescriptor.out) {
        public void close() {} // The next game needs it.
    };
    private static final ThreadGroup ALL_GAMES = Thread.currentThread().getThreadGroup();
    /** The thread of every game is kept, so a JVM must not play for ever. */
    private static int gamesLeft = 250;
    private static final long STACK_BYTES = 2 << 20;
    private static String mainClass;
    private static Random chance;

    public static void main(String[] arguments) {
        mainClass = arguments[0];
        startGame(System.getenv("NOUGHTS_SEED"));
    }

    // The program's source is rewritten to call these in place of the library's.

    public static void sleep(long... length) throws InterruptedException {}

    public static void sleep(java.time.Duration length) throws InterruptedException {}

    public static Random chance() {
        return chance;
    }

    public static SecureRandom secureChance() {
        return new SecureRandom() {
            public void nextBytes(byte[] bytes) {
                chance.nextBytes(bytes);
            }
        };
    }

    public static void shuffle(List<?> list, Random... own) {
        Collections.shuffle(list, own.length > 0 ? own[0] : chance);
    }

    public static void exit(int status) {
        awaitNextGame(status);
        System.exit(status);
    }

    private static void startGame(String seed) {
        // Random's first numbers hardly differ between small seeds.
        chance = new Random(new SplittableRandom(Long.parseLong(seed.trim())).nextLong());
        new Thread(new ThreadGroup(ALL_GAMES, "game"), new Launcher(), "main", STACK_BYTES).start();
    }

    private static boolean hasThreads() {
        return Thread.currentThread().getThreadGroup().activeCount() > 1;
    }

    /** Returns only if this JVM cannot play another game. */
    private static void awaitNextGame(int status) {
        try {
            if (!hasThreads() && Thread.currentThread().getName().equals("main")) {
                signalAndRead("ended " + status);
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Returns the next line. A game that is given up is left asleep, so that it cannot object. */
    private static byte[] signalAndRead(String signal) throws IOException {
        System.out.flush();
        SCREEN.write(("\u001b_noughts " + signal + "\u001b\\").getBytes("UTF-8"));
        byte[] line = new byte[4096];
        int length = KEYS.read(line);
        if (length <= 0 || (line[0] == AGAIN && (hasThreads() || --gamesLeft == 0))) {
            Runtime.getRuntime().halt(0);
        }
        if (line[0] == AGAIN) {
            startGame(new String(line, 1, length - 1, "UTF-8"));
            while (true) {
                java.util.concurrent.locks.LockSupport.park();
            }
        }
        return Arrays.copyOf(line, length);
    }

    /** Plays one game. */
    public void run() {
        try {
            System.setOut(new PrintStream(SCREEN, true, "UTF-8"));
            System.setErr(System.out);
            System.setIn(new BufferedInputStream(new Keyboard()));
            int status = callMain();
            awaitNextGame(status);
            Thread[] others = new Thread[64];
            Thread.currentThread().getThreadGroup().enumerate(others);
            for (Thread other : others) {
                if (other != null && other != Thread.currentThread() && !other.isDaemon()) {
                    other.join();
                }
            }
            System.exit(status);
        } catch (Exception error) {
            error.printStackTrace();
            System.exit(1);
        }
    }

    private static int callMain() throws Exception {
        URL[] classes = {new File(System.getProperty("java.class.path")).toURI().toURL()};
        ClassLoader own = new URLClassLoader(classes, Launcher.class.getClassLoader().getParent()) {
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                return name.equals(Launcher.class.getName()) ? Launcher.class : super.findClass(name);
            }
        };
        Class<?> type = Class.forName(mainClass, false, own);
        Method main;
        Object[] arguments = {new String[0]};
        try {
            main = type.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException sinceJava25) {
            main = type.getDeclaredMethod("main");
            arguments = new Object[0];
        }
        main.setAccessible(true);
        try {
            main.invoke(Modifier.isStatic(main.getModifiers()) ? null : create(type), arguments);
            return 0;
        } catch (InvocationTargetException wrapper) {
            report(wrapper.getCause());
            return 1;
        }
    }

    private static Object create(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private static void report(Throwable error) {
        System.err.println("Exception in thread \"main\" " + error);
        StackTraceElement[] frames = error.getStackTrace();
        for (int index = 0; index < Math.min(frames.length, 12); index++) {
            if (frames[index].getClassName().matches("(jdk.internal|sun|java.lang).reflect.*")) {
                break;
            }
            System.err.println("\tat " + frames[index]);
        }
    }

    /** Says that the game waits whenever the buffer above it has run dry. */
    private static final class Keyboard extends InputStream {
        private InputStream unread = new ByteArrayInputStream(new byte[0]);

        public int read() {
            throw new UnsupportedOperationException("the buffer reads whole lines");
        }

        public int read(byte[] bytes, int start, int most) throws IOException {
            if (unread.available() == 0) {
                unread = new ByteArrayInputStream(signalAndRead("waits"));
            }
            return unread.read(bytes, start, most);
        }
    }
}
