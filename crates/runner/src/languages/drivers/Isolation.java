package gabarito;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Tells whether a program's runs can share a JVM.
 *
 * <p>The JDK's own classes are loaded only once, and a JVM has one set of threads, hooks and file descriptors. So a
 * program may use only those parts of the JDK that are known to keep nothing from one run to the next, and to show
 * nothing of the driver. A class file lists every field and method that it uses.
 */
final class Isolation {
    private static final Pattern JDK = Pattern.compile("(java|javax|jdk|sun|com/sun)/.*");

    /** Members are written as {@code java/lang/System.out:Ljava/io/PrintStream;}. */
    private static final Pattern ALLOWED = Pattern.compile(String.join("|",
            "java/lang/(Object|String|StringBuilder|StringBuffer|CharSequence|Math|StrictMath|Enum|Record)\\..*",
            "java/lang/(Boolean|Byte|Character|Short|Integer|Long|Float|Double|Number)\\..*",
            "java/lang/(Comparable|Iterable|Runnable|AutoCloseable|Throwable|\\w*Exception|AssertionError)\\..*",
            "java/lang/System\\.(in|out|err|setIn|setOut|exit|arraycopy|lineSeparator|getProperty):.*",
            "java/lang/System\\.(nanoTime|currentTimeMillis):.*",
            "java/lang/Class\\.(desiredAssertionStatus|getName|getSimpleName):.*",
            // What the compiler makes of lambdas, records, switches and joined strings.
            "java/lang/(invoke/(LambdaMetafactory|StringConcatFactory)|runtime/\\w+)\\..*",
            "java/io/(Buffered|ByteArray|Data|Filter|Print|Pushback|String|InputStream|OutputStream)\\w*\\..*",
            "java/io/(Reader|Writer|StreamTokenizer|Closeable|\\w*Exception|IOError)\\..*",
            "java/util/(?!Timer|ServiceLoader|ResourceBundle|Weak)[\\w$]+\\..*",
            "java/(util/(function|regex|stream|concurrent/atomic)|math|text|time|nio/charset)/.*"));

    /** Refused in any class, since the program's own may inherit them. */
    private static final Pattern REFUSED = Pattern.compile(String.join("|",
            ".*\\.(intern|getStackTrace|parallel\\w*|registerProvider):.*",
            ".*\\.printStackTrace:\\(L.*",
            // The driver puts back the default locale, and no other default.
            "(?!java/util/Locale\\.).*\\.setDefault:.*",
            // These open a file by its name.
            "java/(io/Print\\w+|util/Formatter)\\.<init>:\\(Ljava/lang/String;.*"));

    private static final int TEXT = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int STRING = 8;
    private static final int FIELD = 9;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;
    private static final int METHOD_HANDLE = 15;
    private static final int METHOD_TYPE = 16;

    private Isolation() {}

    /** Whether every class in this folder, and in those below it, keeps to what is allowed. */
    static boolean holdsFor(File folder) throws IOException {
        for (File file : folder.listFiles()) {
            if (file.isDirectory() && !holdsFor(file)) {
                return false;
            }
            if (file.getName().endsWith(".class") && !holdsFor(Files.readAllBytes(file.toPath()))) {
                return false;
            }
        }
        return true;
    }

    private static boolean holdsFor(byte[] classFile) throws IOException {
        List<Constant> pool = constantPool(classFile);
        for (Constant constant : pool) {
            // The collector may call that method during a later run.
            if ("finalize".equals(constant.text)) {
                return false;
            }
            boolean isMember = constant.tag == FIELD || constant.tag == METHOD || constant.tag == INTERFACE_METHOD;
            if (isMember && !isAllowed(memberName(pool, constant))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isAllowed(String member) {
        if (REFUSED.matcher(member).matches()) {
            return false;
        }
        return !JDK.matcher(member).matches() || ALLOWED.matcher(member).matches();
    }

    private static String memberName(List<Constant> pool, Constant member) {
        String owner = pool.get(pool.get(member.first).first).text;
        Constant nameAndType = pool.get(member.second);
        return owner + "." + pool.get(nameAndType.first).text + ":" + pool.get(nameAndType.second).text;
    }

    /** An entry of a class file's constant pool: a text, or the indexes of up to two other entries. */
    private static final class Constant {
        int tag;
        String text;
        int first;
        int second;
    }

    /** The format is in section 4.4 of the Java Virtual Machine Specification. */
    private static List<Constant> constantPool(byte[] classFile) throws IOException {
        DataInputStream bytes = new DataInputStream(new ByteArrayInputStream(classFile));
        // The magic number and the version.
        bytes.skipBytes(8);
        int count = bytes.readUnsignedShort();
        List<Constant> pool = new ArrayList<>();
        // Indexes start at 1.
        pool.add(new Constant());
        while (pool.size() < count) {
            Constant constant = readConstant(bytes);
            pool.add(constant);
            if (constant.tag == LONG || constant.tag == DOUBLE) {
                // These take two indexes.
                pool.add(constant);
            }
        }
        return pool;
    }

    private static Constant readConstant(DataInputStream bytes) throws IOException {
        Constant constant = new Constant();
        constant.tag = bytes.readUnsignedByte();
        switch (constant.tag) {
            case TEXT:
                constant.text = bytes.readUTF();
                break;
            case LONG:
            case DOUBLE:
                bytes.skipBytes(8);
                break;
            case METHOD_HANDLE:
                bytes.skipBytes(3);
                break;
            case CLASS:
            case STRING:
            case METHOD_TYPE:
                constant.first = bytes.readUnsignedShort();
                break;
            default:
                constant.first = bytes.readUnsignedShort();
                constant.second = bytes.readUnsignedShort();
        }
        return constant;
    }
}
