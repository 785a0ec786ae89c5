package noughts_check;

import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.security.*;
import java.util.*;

/** Plays game after game in one JVM, each with classes of its own. The signals are terminal.py's. */
public final class Launcher {
    private static final String SIGNAL = "\u001b_noughts %s\u001b\\";
    private static final byte AGAIN = 0x1e;
    private static final InputStream KEYS = new FileInputStream(FileDescriptor.in);
    private static final OutputStream SCREEN = new FileOutputStream(FileDescriptor.out);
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
        new Thread(new ThreadGroup(ALL_GAMES, "game"), new Game(), "main", STACK_BYTES).start();
    }

    private static boolean hasThreads() {
        return Thread.currentThread().getThreadGroup().activeCount() > 1;
    }

    /** Returns only if this JVM cannot play another game. */
    private static void awaitNextGame(int status) {
        try {
            if (!hasThreads() && Thread.currentThread().getName().equals("main")) {
                signal("ended " + status);
                nextLine();
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static void signal(String what) throws IOException {
        System.out.flush();
        SCREEN.write(SIGNAL.replace("%s", what).getBytes("UTF-8"));
    }

    /** Returns the next line. A game that is given up is left asleep, so that it cannot object. */
    private static byte[] nextLine() throws IOException {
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

    private static final class Game implements Runnable {
        public void run() {
            try {
                PrintStream screen = new PrintStream(new Screen(), true, "UTF-8");
                System.setOut(screen);
                System.setErr(screen);
                System.setIn(new Keyboard());
                int status = play();
                awaitNextGame(status);
                for (Thread other : others()) {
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

        private Thread[] others() {
            Thread[] threads = new Thread[64];
            Thread.currentThread().getThreadGroup().enumerate(threads);
            return threads;
        }

        private int play() throws Exception {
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

        private Object create(Class<?> type) throws ReflectiveOperationException {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        }

        private void report(Throwable error) {
            System.err.println("Exception in thread \"main\" " + error);
            StackTraceElement[] frames = error.getStackTrace();
            for (int index = 0; index < Math.min(frames.length, 12); index++) {
                if (frames[index].getClassName().matches("(jdk.internal|sun|java.lang).reflect.*")) {
                    break;
                }
                System.err.println("\tat " + frames[index]);
            }
        }
    }

    private static final class Screen extends OutputStream {
        public void write(int one) throws IOException {
            SCREEN.write(one);
        }

        public void write(byte[] bytes, int start, int length) throws IOException {
            SCREEN.write(bytes, start, length);
        }
    }

    private static final class Keyboard extends InputStream {
        private ByteArrayInputStream unread = new ByteArrayInputStream(new byte[0]);
        private boolean isClosed;

        public int read() throws IOException {
            return filled().read();
        }

        public int read(byte[] bytes, int start, int length) throws IOException {
            return filled().read(bytes, start, length);
        }

        public int available() {
            return unread.available();
        }

        /** Closing one Scanner breaks the next, as it does for the user. */
        public void close() {
            isClosed = true;
        }

        private InputStream filled() throws IOException {
            if (isClosed) {
                throw new IOException("Stream closed");
            }
            if (unread.available() == 0) {
                signal("waits");
                unread = new ByteArrayInputStream(nextLine());
            }
            return unread;
        }
    }
}
