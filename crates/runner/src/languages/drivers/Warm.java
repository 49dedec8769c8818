package gabarito;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Locale;

/** Loads a program's classes anew for each input. warm.rs has the protocol. */
public final class Warm {
    private Warm() {}

    /** Takes the folder of the classes, and the main one's name. */
    public static void main(String[] arguments) {
        try {
            serve(new File(arguments[0]), arguments[1]);
        } catch (IOException | ReflectiveOperationException failure) {
            // The program threw, or could not be started. An ordinary run will tell which.
            Runtime.getRuntime().halt(1);
        }
        Runtime.getRuntime().halt(0);
    }

    private static void serve(File classes, String mainClass) throws IOException, ReflectiveOperationException {
        if (!Isolation.holdsFor(classes)) {
            return;
        }
        String[] settings = System.getenv("GABARITO_WARM").split(" ");
        long maxNanoseconds = Long.parseLong(settings[0]) * 1_000_000;
        long maxKibibytes = Long.parseLong(settings[1]);
        InputStream inputs = new ByteArrayInputStream(System.in.readAllBytes());
        PrintStream outputs = System.out;
        Locale locale = Locale.getDefault();
        outputs.print("gabarito warm\n");
        while (inputs.available() > 0) {
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            BufferedOutputStream buffer = new BufferedOutputStream(printed);
            System.setOut(new PrintStream(buffer, true, "UTF-8"));
            Locale.setDefault(locale);
            long start = System.nanoTime();
            try (InputStream input = asFile(nextInput(inputs))) {
                System.setIn(input);
                run(classes, mainClass);
            }
            if (System.nanoTime() - start > maxNanoseconds || peakKibibytes() > maxKibibytes) {
                return;
            }
            // Java flushes nothing as it ends, and how much is lost then differs between versions.
            int flushed = printed.size();
            buffer.flush();
            if (printed.size() > flushed) {
                return;
            }
            outputs.print(printed.size() + "\n");
            printed.writeTo(outputs);
            outputs.flush();
        }
    }

    private static byte[] nextInput(InputStream inputs) throws IOException {
        int length = 0;
        for (int digit = inputs.read(); digit != '\n'; digit = inputs.read()) {
            length = 10 * length + digit - '0';
        }
        return inputs.readNBytes(length);
    }

    /** The same kind of stream as an ordinary run has, which refuses to be read once it is closed. */
    private static InputStream asFile(byte[] input) throws IOException {
        Path file = Files.write(Paths.get("warm"), input);
        InputStream stream = new BufferedInputStream(new FileInputStream(file.toFile()));
        Files.delete(file);
        return stream;
    }

    private static void run(File classes, String mainClass) throws IOException, ReflectiveOperationException {
        URL[] path = {classes.toURI().toURL()};
        try (URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
            Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        }
    }

    private static long peakKibibytes() throws IOException {
        for (String line : Files.readAllLines(Paths.get("/proc/self/status"))) {
            if (line.startsWith("VmHWM:")) {
                return Long.parseLong(line.replaceAll("\\D", ""));
            }
        }
        return Long.MAX_VALUE;
    }
}
