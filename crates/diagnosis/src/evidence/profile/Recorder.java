package gabarito;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Records a run of a Java program. records.rs describes the records, and settings.rs the settings. */
public final class Recorder {
    private static final int MAX_SITES = 20000;
    private static final int MAX_RECORDS = 50000;
    private static final int MAX_ITEMS = 30;
    private static final int MAX_VALUE_LENGTH = 80;
    private static final int STEPS_PER_PRINT = 200;
    private static final long MAX_STEPS = Long.parseLong(System.getenv("GABARITO_STEPS"));
    private static final long WATCHED_BYTE = Long.parseLong(System.getenv("GABARITO_BYTE"));
    private static final long[] COUNTS = new long[MAX_SITES];
    private static final long[] LATEST = new long[MAX_SITES];
    private static final StringBuilder RECORDS = new StringBuilder();
    private static long steps;
    private static long printed;
    private static long consumed;
    private static int records;
    private static int current = -1;

    static {
        System.setOut(new PrintStream(new RecordedOutput()));
        System.setIn(new RecordedInput(System.in));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> finish("ended")));
    }

    private Recorder() {}

    /** Makes sure that the streams are replaced. */
    public static void start() {}

    /** Counts a statement, or a turn of a loop. */
    public static void step(int site) {
        current = site;
        if (++steps > MAX_STEPS) {
            finish("out-of-steps");
            Runtime.getRuntime().halt(99);
        }
        COUNTS[site]++;
        if (printed <= WATCHED_BYTE) {
            LATEST[site] = steps;
        }
    }

    /** Records a value, and passes it on. */
    public static <T> T value(int site, T value) {
        note(site, shown(value));
        return value;
    }

    /** The same. */
    public static int value(int site, int value) {
        note(site, String.valueOf(value));
        return value;
    }

    /** The same. */
    public static long value(int site, long value) {
        note(site, String.valueOf(value));
        return value;
    }

    /** The same. */
    public static float value(int site, float value) {
        note(site, String.valueOf(value));
        return value;
    }

    /** The same. */
    public static double value(int site, double value) {
        note(site, String.valueOf(value));
        return value;
    }

    /** The same. */
    public static char value(int site, char value) {
        note(site, "'" + value + "'");
        return value;
    }

    /** The same. */
    public static boolean value(int site, boolean value) {
        note(site, String.valueOf(value));
        return value;
    }

    /** Nothing for an object of the program's own, whose {@code toString} could do anything. */
    private static String shown(Object value) {
        if (value instanceof String) {
            return "\"" + value + "\"";
        }
        if (value instanceof int[] && ((int[]) value).length <= MAX_ITEMS) {
            return Arrays.toString((int[]) value);
        }
        if (value instanceof List && ((List<?>) value).size() <= MAX_ITEMS) {
            List<String> items = new ArrayList<>();
            for (Object item : (List<?>) value) {
                items.add(item instanceof List ? "[...]" : shown(item));
            }
            return items.contains("") ? "" : items.toString();
        }
        boolean isPlain = value == null || value instanceof Number || value instanceof Boolean || value instanceof Character;
        return isPlain ? String.valueOf(value) : "";
    }

    private static void note(int site, String text) {
        if (records++ < MAX_RECORDS) {
            String start = text.substring(0, Math.min(text.length(), MAX_VALUE_LENGTH)).replace("\n", "\\n");
            RECORDS.append("value ").append(site).append(' ').append(printed).append(' ').append(start).append('\n');
        }
    }

    private static void finish(String how) {
        try (PrintStream trace = new PrintStream("gabarito.trace", "UTF-8")) {
            trace.print(RECORDS);
            for (int site = 0; site < MAX_SITES; site++) {
                if (COUNTS[site] > 0) {
                    trace.print("count " + site + " " + COUNTS[site] + " " + LATEST[site] + "\n");
                }
            }
            trace.print(how + " " + current + " " + steps + " " + consumed + "\n");
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static String caller() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (!frame.getClassName().matches("(java|jdk|sun|gabarito)\\..*")) {
                return frame.getLineNumber() + "@" + String.valueOf(frame.getFileName()).replace(' ', '?');
            }
        }
        return "-1";
    }

    private static final class RecordedOutput extends OutputStream {
        private final OutputStream real = new FileOutputStream(FileDescriptor.out);

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            // On Windows, gabarito drops the CR of each line's end.
            long end = printed;
            for (int at = start; at < start + length; at++) {
                end += bytes[at] == '\r' && System.lineSeparator().length() > 1 ? 0 : 1;
            }
            if (records++ < MAX_RECORDS) {
                RECORDS.append("print " + caller() + " " + printed + " " + end + "\n");
            }
            printed = end;
            steps += STEPS_PER_PRINT;
            real.write(bytes, start, length);
        }
    }

    /** Gives a line at a time, as a keyboard does, so that what is never asked for stays unread. */
    private static final class RecordedInput extends InputStream {
        private final InputStream real;

        RecordedInput(InputStream real) {
            this.real = real;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int start, int length) throws IOException {
            int taken = 0;
            for (int value = 0; taken < length && value != '\n' && (value = real.read()) >= 0; taken++) {
                bytes[start + taken] = (byte) value;
            }
            if (taken > 0 && records++ < MAX_RECORDS) {
                RECORDS.append("read " + current + " " + consumed + " " + (consumed + taken) + " 1\n");
            }
            consumed += taken;
            return taken == 0 && length > 0 ? -1 : taken;
        }
    }
}
