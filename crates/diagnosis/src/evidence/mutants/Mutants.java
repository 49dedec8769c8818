package gabarito;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a Java program as many of its mutants, one after another in this JVM. batch.rs has the protocol. */
public final class Mutants {
    /** The mutants of the run that is under way, by their numbers. */
    public static final boolean[] CHOSEN = new boolean[4096];

    private static final int CRASHED = 98;
    private static final int OUT_OF_STEPS = 99;
    private static final int RUNNING = -1;
    private static final File FOLDER = new File(System.getProperty("java.class.path"));
    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();
    private static Loader loader = new Loader();
    private static long steps;
    private static long maxSteps;
    private static int code;

    private Mutants() {}

    /** Counts a statement, or a turn of a loop. */
    public static void step(int site) {
        if (code != RUNNING || ++steps > maxSteps) {
            exit(OUT_OF_STEPS);
        }
    }

    /** Stands for {@code System.exit}. */
    public static void exit(int exitCode) {
        code = code == RUNNING ? exitCode : code;
        throw new Error("ended");
    }

    /** Lets any expression stand in a {@code for}. */
    public static void drop(Object value) {}

    /** Takes no arguments. */
    public static void main(String[] arguments) throws IOException {
        String mainClass = new String(read("gabarito.entry"), StandardCharsets.UTF_8);
        DataInputStream jobs = new DataInputStream(System.in);
        PrintStream results = System.out;
        for (String line = nextLine(jobs); !line.isEmpty(); line = nextLine(jobs)) {
            int[] numbers = Arrays.stream(line.split(" ")).mapToInt(Integer::parseInt).toArray();
            byte[] input = new byte[numbers[0]];
            jobs.readFully(input);
            maxSteps = numbers[1];
            Arrays.fill(CHOSEN, false);
            for (int at = 3; at < numbers.length; at++) {
                CHOSEN[numbers[at]] = true;
            }
            ByteArrayOutputStream printed = run(mainClass, input);
            if (printed.size() > numbers[2]) {
                code = CRASHED;
                printed.reset();
            }
            results.print(code + " " + steps + " " + printed.size() + "\n");
            printed.writeTo(results);
            results.flush();
        }
        Runtime.getRuntime().halt(0);
    }

    private static byte[] read(String name) throws IOException {
        return Files.readAllBytes(new File(FOLDER, name).toPath());
    }

    private static String nextLine(InputStream jobs) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = jobs.read(); next >= 0 && next != '\n'; next = jobs.read()) {
            line.append((char) next);
        }
        return line.toString();
    }

    private static ByteArrayOutputStream run(String mainClass, byte[] input) throws IOException {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setIn(new ByteArrayInputStream(input));
        System.setOut(new PrintStream(printed, true, "UTF-8"));
        steps = 0;
        code = RUNNING;
        try {
            Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
            code = code == RUNNING ? 0 : code;
        } catch (ReflectiveOperationException | LinkageError thrown) {
            code = code == RUNNING ? CRASHED : code;
        }
        // Loading takes longer than most runs, so classes that keep nothing are used again.
        if (loader.hasStaticFields()) {
            loader = new Loader();
        }
        return printed;
    }

    /** Loads the program's own classes anew, and shares all others. */
    private static final class Loader extends ClassLoader {
        private final List<Class<?>> loaded = new ArrayList<>();

        Loader() {
            super(ClassLoader.getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(Mutants.class.getName())) {
                return Mutants.class;
            }
            try {
                if (!CLASS_FILES.containsKey(name)) {
                    CLASS_FILES.put(name, read(name.replace('.', '/') + ".class"));
                }
            } catch (IOException missing) {
                throw new ClassNotFoundException(name, missing);
            }
            byte[] bytes = CLASS_FILES.get(name);
            Class<?> defined = defineClass(name, bytes, 0, bytes.length);
            loaded.add(defined);
            return defined;
        }

        boolean hasStaticFields() {
            for (Class<?> own : new ArrayList<>(loaded)) {
                for (Field field : own.getDeclaredFields()) {
                    if (Modifier.isStatic(field.getModifiers())) {
                        return true;
                    }
                }
            }
            return false;
        }
    }
}
