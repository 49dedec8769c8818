package gabarito;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Locale;
import java.util.Properties;

/** Loads a program's classes anew for each input. warm.rs has the protocol. */
public final class Warm {
    private Warm() {}

    /** Takes the folder of the classes, and the main one's name. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        long milliseconds = Long.parseLong(System.getenv("GABARITO_WARM").split(" ")[0]);
        URL[] classes = {new File(arguments[0]).toURI().toURL()};
        DataInputStream inputs = new DataInputStream(new ByteArrayInputStream(System.in.readAllBytes()));
        PrintStream outputs = System.out;
        Locale locale = Locale.getDefault();
        Properties properties = System.getProperties();
        int threads = Thread.activeCount();
        while (inputs.available() > 0) {
            int length = 0;
            for (int digit = inputs.read(); digit != '\n'; digit = inputs.read()) {
                length = 10 * length + digit - '0';
            }
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            System.setIn(new ByteArrayInputStream(inputs.readNBytes(length)));
            System.setOut(new PrintStream(printed, false, "UTF-8"));
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            long start = System.nanoTime();
            boolean hasRaised = false;
            try (URLClassLoader loader = new URLClassLoader(classes, ClassLoader.getPlatformClassLoader())) {
                Method main = loader.loadClass(arguments[1]).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
            } catch (InvocationTargetException thrown) {
                // An Error may come from this driver's own share of the stack or the heap.
                if (!(thrown.getCause() instanceof RuntimeException)) {
                    break;
                }
                hasRaised = true;
            }
            boolean isSlow = System.nanoTime() - start > milliseconds * 1000000;
            if (isSlow || Thread.activeCount() > threads || new File(".").list().length > 0) {
                break;
            }
            if (hasRaised) {
                outputs.print("exception\n");
            } else {
                outputs.print(printed.size() + "\n");
                printed.writeTo(outputs);
            }
            outputs.flush();
        }
        Runtime.getRuntime().halt(0);
    }
}
